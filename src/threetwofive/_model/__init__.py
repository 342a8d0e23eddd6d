"""Values only: seats, cards, rules, actions and errors."""
