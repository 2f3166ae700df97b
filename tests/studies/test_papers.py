import numpy as np

import vqviz
from vqviz.signals import images
from vqviz.studies.chen_hsieh import PaperTable, Row, is_their_image


def test_no_bundled_or_flat_image_passes_for_lena():
    assert not any(is_their_image(vqviz.read_image(images.photo(name))) for name in images.PHOTOS)
    assert not is_their_image(np.zeros((512, 512)))


def test_lena_is_known_at_her_own_size_whatever_her_grey_levels(reference):
    lena = vqviz.read_image(reference / "images/lena512.bmp")
    assert is_their_image(lena) and is_their_image(255 * (lena / 255) ** 1.2)
    assert not is_their_image(lena[::2, ::2]) and not is_their_image(lena[:, ::-1])


def test_differences_are_given_only_for_their_image():
    table = PaperTable("Table", "Codewords", ["Mult."], [Row(64, [55.0], [50.0])])
    printed = {column.heading: column.printed() for column in table.report(True).columns}
    assert printed == {
        "Codewords": ["64"],
        "Mult. ours": ["55.0"],
        "Mult. published": ["50.0"],
        "Mult. diff. (%)": ["+10.0"],
    }
    assert [column.heading for column in table.report(False).columns] == list(printed)[:3]
