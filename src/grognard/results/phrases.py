"""Numbers in sentences."""


def counted(number: int, thing: str) -> str:
    """Such as "1 round", "1,000 rounds" or "3 hexes"."""
    plural = "es" if thing.endswith("x") else "s"
    return f"{number:,} {thing}{'' if number == 1 else plural}"
