"""Where the workflow, the shipped configs and the offline copy are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries them inside the package; in a checkout they are beside it.
BUNDLE = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parent
CONFIG = Path("config", "config.yaml")
