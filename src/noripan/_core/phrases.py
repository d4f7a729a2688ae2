"""Small pieces of the text that people read."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable(text: str) -> str:
    """Text from a file, on one line and without the control codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
