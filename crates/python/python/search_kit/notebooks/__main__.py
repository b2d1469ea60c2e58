import argparse
import shutil
import sys
from pathlib import Path

parser = argparse.ArgumentParser(
    "python -m search_kit.notebooks", description="Copy the notebooks."
)
parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="by default this one")
folder = parser.parse_args().folder
try:
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in sorted(Path(__file__).parent.glob("*.ipynb")):
        copy = folder / notebook.name
        print(f"{copy} is there already" if copy.exists() else shutil.copyfile(notebook, copy))
except OSError as error:
    sys.exit(str(error))
