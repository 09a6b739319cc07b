import pytest

from slovene_coref import InputError
from slovene_coref.view.sentence_matrix import draw_matrices

image = pytest.importorskip("matplotlib.image")


def test_a_link_is_black(tmp_path):
    draw_matrices({"unlinked": [[0]], "linked": [[1]]}, tmp_path / "links.png")
    pixels = image.imread(tmp_path / "links.png")
    height, width, _ = pixels.shape
    assert pixels[height // 2, [width // 4, 3 * width // 4], 0].tolist() == [1, 0]


@pytest.mark.parametrize(("matrix", "name"), [([], "a.png"), ([[0, 1]], "a.png"), ([[1]], "a.doc")])
def test_what_cannot_be_drawn_is_an_error(matrix, name, tmp_path):
    with pytest.raises(InputError):
        draw_matrices({"links": matrix}, tmp_path / name)
