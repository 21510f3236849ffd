"""A picture, which can be saved and shows itself in a notebook."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import _native
    from ._types import Look, Path

# A notebook's cell is narrower than the default for a file.
_CELL_PIXELS = 720

# A longer SVG makes a notebook slow, so it shows a PNG.
_MOST_SVG_BYTES = 500_000


class Picture:
    """A picture, drawn when it is saved or shown.

    Every `draw` method takes these options: `size` (the width in pixels), `theme` (light or dark),
    `title`, `legend`, `labels` (auto, digits, boards or none), `turn` and `tilt` (degrees, for four
    or more pegs), `animate`, `seconds`, and `log` (for a census).
    """

    def __init__(self, native: _native.Picture, look: Look) -> None:
        self._native = native.styled(look)
        self._look = look

    def render(self, format: str) -> bytes:
        """The bytes of a file: svg, png, pdf, gif, or glb for a graph in three dimensions.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().draw(disks=2).render("pdf")[:4]
        b'%PDF'
        """
        return self._native.render(format)

    def svg(self) -> str:
        """The picture as SVG.

        >>> from hanoigraph import Puzzle
        >>> "<svg" in Puzzle().draw_board("221").svg()
        True
        """
        return self.render("svg").decode()

    def save(self, path: Path) -> None:
        """Write a file whose extension picks the format. It is either whole or untouched."""
        self._native.save(path)

    def __repr__(self) -> str:
        return "<Picture>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        import base64

        shown = self._native.styled({"size": _CELL_PIXELS, **self._look})
        svg = shown.render("svg")
        if len(svg) <= _MOST_SVG_BYTES or shown.is_animated:
            return {"image/svg+xml": svg.decode()}
        return {"image/png": base64.b64encode(shown.render("png")).decode()}
