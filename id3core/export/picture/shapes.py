"""What a picture is made of, in pixels from its top left corner."""

from dataclasses import dataclass, field

Point = tuple[float, float]


@dataclass(frozen=True)
class Rectangle:
    x: float
    y: float
    width: float
    height: float
    fill: str
    outline: str | None = None
    dashed: bool = False
    tooltip: str = ""


@dataclass(frozen=True)
class Text:
    x: float
    baseline: float
    text: str
    size: float
    bold: bool = False
    centred: bool = False


@dataclass
class Drawing:
    """Lines are drawn first, then rectangles, then texts."""

    title: str
    width: float = 0
    height: float = 0
    lines: list[list[Point]] = field(default_factory=list)
    rectangles: list[Rectangle] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
