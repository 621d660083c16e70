"""Short ways to set up fights in tests."""

from grognard import attack_odds, play_fight


def fighter(name, **fields):
    """Unless told otherwise: 8 hp, unarmoured, hitting the unarmoured on 10 or more for 1d6."""
    armed = {} if {"weapon", "attacks", "damage"} & set(fields) else {"damage": "1d6"}
    attack = {} if "attack_bonus" in fields else {"thac0": 19}
    return {"name": name, "hp": 8, **attack, **armed, **fields}


def scenario(red=None, blue=None, *, rules=(), targeting="first", **more):
    """Red against Blue. Each is the fields of one fighter, or a list of such."""

    def side(name, fields):
        listed = fields if isinstance(fields, list) else [fields or {}]
        fighters = [fighter(**{"name": name, **one}) for one in listed]
        return {"name": name, "targeting": targeting, "fighter": fighters}

    return {"rules": rules, "side": [side("Red", red), side("Blue", blue)], **more}


def attack(red=None, blue=None, **more):
    """The exact odds of Red's one attack on Blue."""
    return attack_odds(scenario(red, blue, **more))


def replay(fight, dice):
    """Play a whole fight on scripted dice, which must be neither too few nor too many."""
    played = play_fight(fight, dice=dice, seed=0)
    assert (played.unused_dice, played.unscripted_rolls) == ((), 0), str(played)
    return played


def opening(fight, dice):
    """Play a fight that begins with these dice, and carries on from a fixed seed."""
    played = play_fight(fight, dice=dice, seed=0)
    assert not played.unused_dice, str(played)
    return played


def story(played, round=None):
    return "\n".join(str(line) for line in played.lines if round in (None, line.round))


def fates(played):
    return {one.name: (one.hp, one.status) for one in played.fighters}
