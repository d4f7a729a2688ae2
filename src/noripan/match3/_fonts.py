"""Fonts for names in pictures. Pillow's own has little more than ASCII, so others come from the system."""

from functools import cache, lru_cache

from PIL import ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

# Pillow looks for these in the folders of Windows, macOS and Linux.
SYSTEM_FONTS = (
    *("segoeui.ttf", "malgun.ttf", "msyh.ttc", "YuGothR.ttc"),
    *("AppleSDGothicNeo.ttc", "Arial Unicode.ttf"),
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "NanumGothic.ttf", "wqy-zenhei.ttc"),
)
NO_LETTER = "\U0010ffff"


@cache
def built_in(size: int) -> Font:
    return ImageFont.load_default(size)


@cache
def _system(name: str, size: int) -> Font | None:
    try:
        return ImageFont.truetype(name, size)
    except OSError:
        return None


@lru_cache(1024)
def _has(font: Font, letter: str) -> bool:
    drawn, missing = ((mask.size, bytes(mask)) for mask in map(font.getmask, (letter, NO_LETTER)))
    return drawn != missing


def legible(text: str, size: int) -> tuple[str, Font]:
    """With the first font that has all its letters. If none has, they become escapes, which still tell names apart."""
    if not text.isascii():
        for name in SYSTEM_FONTS:
            if (font := _system(name, size)) and all(letter.isascii() or _has(font, letter) for letter in text):
                return text, font
    return text.encode("ascii", "backslashreplace").decode(), built_in(size)


def length(font: Font, text: str) -> float:
    """A picture with a palette has no smoothing, and its letters are wider."""
    return font.getlength(text, "1")


def wrapped(text: str, font: Font, width: int) -> list[str]:
    """Broken at spaces, and inside a word only if that is too long for a line."""
    lines = []
    while length(font, text) > width:
        fits = next(count for count in range(1, len(text)) if length(font, text[: count + 1]) > width)
        end = max(text.rfind(" ", 0, fits + 1), 0) or fits
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, text]


def shortened(text: str, font: Font, width: int) -> str:
    """Its last word is kept."""
    start, _, last = text.rpartition(" ")
    while start and length(font, text) > width:
        start = start[:-1]
        text = f"{start}... {last}"
    return text
