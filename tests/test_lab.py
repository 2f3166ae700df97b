import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from scipy.spatial.distance import cdist

import vqviz
from tests.conftest import ROOT


def test_the_lab_notebook_runs_and_shows_its_results(camera):
    notebook = nbformat.read(ROOT / "docs/lab.ipynb", 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": str(ROOT)}}).execute()

    (psnr,), (picture,), (player,) = (cell.outputs for cell in cells[1:4])  # and so no warning
    codebook = vqviz.train(vqviz.image_blocks(camera), 256).codebook
    errors = cdist(vqviz.image_blocks(vqviz.example("astronaut")), codebook, "sqeuclidean").min(1)
    expected = 10 * np.log10(255**2 / (errors.mean() / 16))
    assert float(psnr.data["text/plain"]) == pytest.approx(expected)
    assert "image/png" in picture.data
    assert player.data["text/html"].startswith("<iframe")
