"""Rows that are pictures, and folders of pictures as phones and drawing programs save them."""

import io

import numpy as np
import pytest
from PIL import Image, ImageOps
from support import write

import only_when_wrong as oww
from site_builder import limits
from site_builder.errors import UserError

# An L, which no turn or flip leaves as it is, and a bar. Ink is 1.
ELL, BAR = np.zeros((2, 6, 5))
ELL[1:5, 1] = ELL[4, 1:4] = BAR[2, 1:4] = 1


def large(ink):
    return Image.fromarray(np.kron(255 - 255 * ink, np.ones((16, 16))).astype(np.uint8))


def saved(picture, form="PNG", **more):
    data = io.BytesIO()
    picture.save(data, form, **more)
    return data.getvalue()


def strokes(colour):
    picture = Image.new("RGBA", large(ELL).size, colour)
    picture.putalpha(ImageOps.invert(large(ELL)))
    return picture


def turned(orientation):
    """Stored as a camera stores it: the tag says how to set it upright."""
    exif = Image.Exif()
    exif[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
    stored = ImageOps.exif_transpose(Image.open(io.BytesIO(saved(large(ELL), exif=exif))))
    exif[0x0112] = orientation
    return saved(stored.convert("RGB"), "JPEG", exif=exif, quality=95)


FORMS = {
    "grey.png": saved(large(ELL)),
    "one bit.png": saved(large(ELL).convert("1")),
    "palette.gif": saved(large(ELL).convert("P"), "GIF"),
    "moving.gif": saved(large(ELL), "GIF", save_all=True, append_images=[large(BAR)]),
    "for print.JPG": saved(large(ELL).convert("CMYK"), "JPEG", quality=95),
    "sixteen bits.png": saved(Image.fromarray(np.asarray(large(ELL), np.uint16) * 256 + 200)),
    "black on clear.png": saved(strokes("black")),
    "white on clear.png": saved(strokes("white")),
    "palette on clear.png": saved(strokes("black").quantize()),
    **{f"turned {n}.jpeg": turned(n) for n in range(2, 9)},
}


@pytest.fixture
def train(tmp_path):
    def on(files, **options):
        write(tmp_path / "own", {"bar/1.png": saved(large(BAR)), **files})
        return oww.train(tmp_path / "own", **{"shape": "5x6", **options})

    return on


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_picture(train, name):
    data = train({f"ell/{name}": FORMS[name]}).data
    assert data.values == pytest.approx(16 * np.array([BAR.ravel(), ELL.ravel()]), abs=0.3)
    assert (data.classes, data.labels.tolist()) == (("bar", "ell"), [-1, 1])


def test_chalk_on_a_board_is_ink_too(train):
    data = train({"bar/1.png": saved(large(1 - BAR)), "ell/1.png": saved(large(1 - ELL))}).data
    assert data.values[1].tolist() == (16 * ELL).ravel().tolist()


def test_stray_files_are_named_and_pictures_keep_their_order(train, capsys):
    strays = dict.fromkeys(["ell/._2.png", ".git/a.png", "bar/Thumbs.db", "ell/notes.txt"], "x")
    run = train({"ell/10.png": saved(large(ELL / 2)), "ell/2.png": FORMS["grey.png"], **strays})
    assert run.data.values.max(axis=1).round().tolist() == [16, 16, 8]
    assert (
        capsys.readouterr().err
        == 'own: skipped 1 file, as no picture of a class: "ell/notes.txt".\n'
    )


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({}, {}, "a folder of pictures to a class"),
        ({"ell/1.png": FORMS["grey.png"]}, {"shape": None}, 'shape="16x16"'),
        ({"ell/1.png": FORMS["grey.png"][:70]}, {}, "own: cannot read the picture ell/1.png"),
        ({"ell/1.HEIC": b"\0\0\0\x18ftypheic"}, {}, "ell/1.HEIC. Save it as PNG or JPEG"),
        (dict.fromkeys(["a/1.png", "b/1.png"], b""), {}, '3 classes.*classes=\\["a", "b"\\]'),
        ({}, {"shape": "33x32"}, "1,024 pixels"),
    ],
)
def test_a_bad_folder_is_refused_with_its_cause(train, files, options, cause):
    with pytest.raises(UserError, match=cause):
        train(files, **options)


def test_a_folder_past_the_limit_is_refused(train, monkeypatch):
    monkeypatch.setattr(limits, "FOLDER_BYTES", 100)
    with pytest.raises(UserError, match="limit for a folder"):
        train({"ell/1.png": FORMS["grey.png"]})


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c,d,n\n0,1,0,1,3\n1,1,0,0,8\n0,0,1,0,3\n",
        "label,a,b,c,d\n3,0,1,0,1\n8,1,1,0,0\n3,0,0,1,0\n",
        "id,a,b,c,d,n\n1,0,1,0,1,three\n2,1,1,0,0,to eight\n3,0,0,1,0,three\n",
    ],
)
def test_with_a_shape_every_number_column_but_the_label_is_a_pixel(tmp_path, text):
    write(tmp_path, {"t.csv": text})
    options = {"classes": "3,8"} if "8" in text else {}
    data = oww.train(tmp_path / "t.csv", shape="2x2", **options).data
    assert (data.columns, data.labels.tolist()) == (("a", "b", "c", "d"), [-1, 1, -1])
    with pytest.raises(UserError, match="3x2 needs 6 columns, but there are 4"):
        oww.train(tmp_path / "t.csv", shape=(3, 2), **options)


def test_a_stack_of_arrays_has_its_own_shape():
    run = oww.train(np.array([BAR, ELL]), ["bar", "ell"])
    assert (run.options.shape, run.data.values[1].tolist()) == ((5, 6), ELL.ravel().tolist())


@pytest.mark.slow
def test_the_limit_on_columns():
    assert len(oww.train(np.eye(2, 1024), [0, 1]).weights) == 1024
    with pytest.raises(UserError, match="limit of 1,024"):
        oww.train(np.eye(2, 1025), [0, 1])


@pytest.mark.slow
def test_a_build_follows_the_folder_and_publishes_none_of_it(small):
    small.write(
        {
            "content/scenarios.toml": '[own]\npoints = "drawn"\nshape = "5x6"\n',
            "content/drawn/bar/1.png": saved(large(BAR)),
            "content/drawn/ell/1.png": FORMS["grey.png"],
        }
    )
    assert small.article("{{ own.points }}") == "<p>2</p>"
    small.write({"content/drawn/ell/2.gif": FORMS["palette.gif"]})
    assert small.article("{{ own.points }}") == "<p>3</p>"
    assert not (small.out / "drawn").exists()
