"""Dice: notation, exact distributions and sources of rolls."""

from grognard.dice.expression import Dice, as_dice
from grognard.dice.rolling import Roll
from grognard.dice.sources import DiceSource, ScriptedDice, SeededDice, fresh_seed

__all__ = ["Dice", "DiceSource", "Roll", "ScriptedDice", "SeededDice", "as_dice", "fresh_seed"]
