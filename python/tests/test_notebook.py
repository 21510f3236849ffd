from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[2] / "examples" / "game-graphs.ipynb"


def test_the_notebook_runs_and_shows_its_pictures():
    notebook = NotebookClient(nbformat.read(NOTEBOOK, as_version=4)).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            (output,) = cell.outputs
            has_picture = any(kind.startswith("image/") for kind in output.data)
            assert has_picture or "draw" not in cell.source
