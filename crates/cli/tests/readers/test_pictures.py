"""resvg, PDFium, Pillow and the Khronos validator open the pictures."""

import io
import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter, ImageSequence

VALIDATE = """
require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(0)))
    .then((report) => console.log(JSON.stringify(report)));
"""


def from_svg(path):
    return Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_path=path, skip_system_fonts=True)))


def from_pdf(path):
    return pypdfium2.PdfDocument(path)[0].render(scale=4 / 3 - 1e-6).to_pil()


def look_alike(first, second):
    """Whether they differ by no more than two ways of smoothing edges do."""
    assert first.size == second.size
    blurred = [image.convert("RGB").filter(ImageFilter.BoxBlur(2)) for image in (first, second)]
    return max(most for _, most in ImageChops.difference(*blurred).getextrema()) < 48


@pytest.mark.parametrize(
    "picture",
    [
        "graph -n 3 --rules cyclic --title 'Türme & Ханой'",
        "graph -n 2 --labels boards --theme dark",
        "graph -p 4 -n 3 --show outer,middles",
        "graph -n 5 --show distance",
        "tour --sheet 2-4",
        "board -p 4 -n 3",
        "census -p 4 -n 5",
    ],
)
def test_every_format_shows_the_same_picture(hanoi, picture):
    for extension in "png", "svg", "pdf":
        hanoi(f"draw {picture} --size 800 -o a.{extension}")
    png = Image.open("a.png")
    assert look_alike(png, from_svg("a.svg"))
    assert look_alike(png, from_pdf("a.pdf"))
    assert not look_alike(png, png.transpose(Image.Transpose.FLIP_LEFT_RIGHT))


def test_an_animated_tour_ends_as_the_still_one(hanoi):
    for output in "still.png", "moving.gif --seconds 2", "moving.svg --animate":
        hanoi(f"draw tour -n 3 --size 500 -o {output}")
    frames = [frame.copy() for frame in ImageSequence.Iterator(Image.open("moving.gif"))]
    assert sum(frame.info["duration"] for frame in frames[:-1]) == 2000
    assert look_alike(frames[-1], Image.open("still.png"))
    assert not look_alike(frames[len(frames) // 2], Image.open("still.png"))
    assert look_alike(from_svg("moving.svg"), Image.open("still.png"))


def test_an_animated_board_goes_from_the_start_to_the_goal(hanoi):
    hanoi("draw board --from 121 --to 332 --size 400 -o moving.gif")
    frames = [frame.copy() for frame in ImageSequence.Iterator(Image.open("moving.gif"))]
    for frame, state in (frames[0], "121"), (frames[-1], "332"):
        hanoi(f"draw board --from {state} --to {state} --size 400 -o {state}.gif")
        above_the_caption = (0, 0, 400, frame.height - 45)
        resting = Image.open(f"{state}.gif").crop(above_the_caption)
        assert look_alike(frame.crop(above_the_caption), resting)


@pytest.mark.parametrize(
    "puzzle",
    ["-n 0", "-n 3 --rules cyclic", "-p 4 -n 3 --show outer,middles", "-p 6 -n 3", "-p 4 -n 7"],
)
def test_the_model_is_valid_gltf(hanoi, puzzle):
    hanoi(f"draw graph {puzzle} -o a.glb")
    output = subprocess.check_output(["node", "-e", VALIDATE], input=Path("a.glb").read_bytes())
    report = json.loads(output)
    assert report["issues"]["messages"] == []
    assert report["info"]["totalVertexCount"] > 0


def test_a_title_stays_text(hanoi):
    for extension in "svg", "pdf":
        hanoi(f"""draw graph -n 1 --title '<b>&")' -o a.{extension}""")
    svg = ElementTree.parse("a.svg")
    assert svg.findtext("{*}title") == '<b>&")'
    assert svg.find(".//{*}b") is None
    assert pypdfium2.PdfDocument("a.pdf").get_metadata_value("Title") == '<b>&")'


def test_the_gallery_commands_draw_the_gallery(hanoi):
    docs = Path(__file__).parents[4] / "docs"
    page = (docs / "gallery.md").read_text(encoding="utf-8")
    for words in re.findall(r"^hanoi (draw .*)", page, re.MULTILINE):
        hanoi(words)
    drawn = {path.name for path in Path().iterdir()}
    assert drawn == set(re.findall(r"\(gallery/(.*?)\)", page))
    assert drawn == {path.name for path in (docs / "gallery").iterdir()}
