"""Every sentence that a player reads. The game imports `refusals` alone, which loads no other."""
