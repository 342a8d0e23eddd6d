"""Sphinx settings. The build needs no network."""

import doctest
import sys
from importlib.metadata import version as installed
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "threetwofive"
release = installed(project)
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.napoleon",
    "sphinx.ext.viewcode",
    "links",
    "pictures",
    "public_names",
]
exclude_patterns = ["_build"]
default_role = "code"
myst_heading_anchors = 2

html_theme = "furo"
html_title = f"threetwofive {release}"
html_show_copyright = False
html_show_sourcelink = False
html_static_path = ["_static"]
html_css_files = ["manual.css"]

add_module_names = False
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
python_maximum_signature_line_length = 88
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"
# These live in other projects' manuals, which would need the network.
nitpick_ignore_regex = [
    (
        "py:class",
        r"(collections\.abc|concurrent\.futures|gettext|gymnasium|hypothesis|numpy|pettingzoo|typing)\..*",
    ),
    ("py:class", r"(.*\.)?Scalar"),  # A type variable.
    ("py:exc", r"TypeError|ValueError"),
    ("py:(class|data|obj)", r"bool|bytes|dict|float|int|object|str|tuple|type|None|typing\..*"),
]

# Words in backticks that are not this library's, so `links` does not look for them.
foreign_names = """
    AECEnv JSONResponse attrs float32 game int8 open_spiel played_by played_in player_0 pyspiel
    render resample_from_infostate research server space
"""

# The examples of `Narrator` leave out these imports, as its page says.
doctest_global_setup = "import threetwofive as ttf; from threetwofive.words import Narrator"
# The default would overlook the text of an error.
doctest_default_flags = doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1
