"""The road between fights: hex maps, journeys, encounters and the campaign survey.

The procedures follow Joshua Macy's "Overland Travel", "Overland Encounters" and "SF Campaign Quiz" (2016).
"""

from pathlib import Path

DATA = Path(__file__).parent / "data"
