"""Puts the fields of one entry together into a creature."""

import re
from dataclasses import asdict

from grognard.errors import GrognardError
from grognard.importers import limits
from grognard.importers.fields import health, ledger, naming, other_games, sheets, unlabelled, vitals
from grognard.importers.fields.abilities import Powers, titled_paragraphs
from grognard.importers.fields.armour import DAGGERS, Kit, read_armour
from grognard.importers.fields.classes import Rank, take_rank
from grognard.importers.fields.dialects import STYLES
from grognard.importers.fields.to_hit import read_thac0, usual_thac0
from grognard.importers.reading import NOTHING, Entry, Reading, left_out, quoted
from grognard.importers.routines.attacks import Attack, Routine
from grognard.importers.routines.choosing import read_routine, spend_action_dice
from grognard.importers.routines.inline import Manner
from grognard.scenario.creatures.armoury import PLAIN_DAMAGE, stocked
from grognard.scenario.creatures.characters import top_level
from grognard.scenario.creatures.fighters import read_fighter
from grognard.scenario.creatures.spec import CreatureSpec, WrittenWeapon
from grognard.scenario.files import within

_CASTERS = ("cleric", "magic_user", "elf")
_CENTRED = re.compile(r"^- ?(?=.*\w.* -$)(.*) -$")
"""Dashes mark a value that spans the columns of a table."""


def read_creature(entry: Entry, dialect: str | None) -> Reading:
    """With no dialect, it is read as B/X, and says so if that matters."""
    if entry.fault:
        raise GrognardError(entry.fault)
    for field, text in entry.values.items():
        if len(text) > limits.FIELD_CHARACTERS:
            raise GrognardError(f"{field}: is longer than the limit of {limits.FIELD_CHARACTERS:,} characters.")
    creature = _Creature(entry, "cairn" if entry.values.get("soak") else dialect)
    with within("as a fighter"):
        spec = creature.spec()
        read_fighter(spec)
    warnings = creature.warnings + ledger.unaccounted(creature.values, spec, creature.powers.seen, creature.warnings)
    converted = other_games.conversion(creature.dialect, creature.values, spec)
    return Reading(spec.as_table(), tuple(dict.fromkeys(warnings)), creature.dialect, entry.line, converted)


class _Creature:
    """Reads each field in turn, for the later ones depend on the earlier."""

    def __init__(self, entry: Entry, dialect: str | None) -> None:
        self.entry, self.dialect, self.style = entry, dialect or "bx", STYLES[dialect or "bx"]
        self.values = values = {field: _CENTRED.sub(r"\1", text) for field, text in entry.values.items() if text}
        self.warnings = warnings = list(entry.warnings)
        self.name, count = self._name()
        self.daggers = self._daggers() if self.dialect == "bfrpg" else []
        if self.dialect == "acks":
            unlabelled.find_throw(values)
        unlabelled.find_attacks(values, entry.heading)
        if not {"attacks", "damage", "gear"} & values.keys() and (
            below := unlabelled.attacks_below(entry.prose, warnings)
        ):
            values["attacks"] = below
        self.rank = self._rank()
        self.scores = sheets.read_scores(values.get("scores", ""), self.dialect == "shadowdark", warnings)
        self.gear = sheets.read_gear(values.get("gear", ""), warnings)
        self.soak = self._soak()
        if self.soak is None:
            self.ac, self.kit = read_armour(values, dialect, entry.ac_base, warnings)
        else:
            self.ac, self.kit = other_games.CAIRN_AC[min(self.soak, 3)], None
        self.health = health.read_health(values, self.rank, count, self.dialect, warnings)
        self.is_sheet = self._is_sheet()
        self.routine = self._routine()
        self.thac0 = read_thac0(values, self.health.dice, self.routine, self.style.base, warnings)
        usual = usual_thac0(self.health.dice, self.rank, self.dialect)
        self.thac0 = usual if self.thac0 is None else self.thac0
        warnings += ledger.out_of_keeping(self.thac0, usual, self.health.dice)
        self.powers = self._powers()

    def spec(self) -> CreatureSpec:
        values, warnings, powers = self.values, self.warnings, self.powers
        kit = self.kit or self.gear.kit or Kit()
        levelled = any(re.search(r"(?i)(?:/|level|^cl).*x", label) for label in self.entry.labels)
        always = {"name": self.name, "count": self.health.count, "ac": self.ac, "hd": self.health.dice.written}
        always |= {"thac0": self.thac0}
        if_any = {
            "armour": kit.armour,
            "shield": kit.shield,
            "armour_magic": kit.magic,
            "hide": self.soak,
            "hp": self.health.points,
            "scores": self.scores,
            "morale": self._morale(),
            "movement": vitals.movement(values["movement"], self.dialect, warnings) if "movement" in values else None,
            "saves": self._saves(),
            "xp": vitals.experience(values["xp"], levelled, self.health.average, warnings) if "xp" in values else None,
            "size": vitals.size(values["size"], warnings) if "size" in values else None,
            "tags": list(dict.fromkeys(powers.tags + [self.dialect] * (self.dialect in other_games.PRESETS))),
            "harmed_by": powers.harmed_by,
            "immune": list(dict.fromkeys(powers.immune)),
            "spells": powers.spells,
            "gaze": powers.gaze,
            "turn_undead": powers.turn_undead,
            "regeneration": powers.regeneration,
            "level_drain": powers.level_drain,
            "breath": powers.breath and {key: value for key, value in asdict(powers.breath).items() if value},
            "abilities": powers.abilities,
            "ability_numbers": [f"{name}={number}" for name, number in powers.numbers.items()],
            "unmodelled": powers.unmodelled,
        }
        zeros = ("hide", "hp", "movement", "xp")
        given = {key: value for key, value in if_any.items() if value or (value == 0 and key in zeros)}
        attacks = [self._weapon(*pair) for pair in zip(self.routine.attacks, powers.effects, strict=True)]
        spec = CreatureSpec.read(always | given | {"attacks": attacks})
        if (
            not self.is_sheet
            or any(weapon.printed for weapon in self.gear.weapons[:1])
            or {"thac0", "bonus"} & {*values}
        ):
            spec = sheets.scores_counted_once(spec, [] if self.style.levels else warnings)
        if self.rank and self.is_sheet:
            return sheets.as_character(spec, self.rank, self.kit or self.gear.kit, self.gear, warnings)
        return naming.with_namesake(spec, warnings)

    def _name(self) -> tuple[str, int | None]:
        heading = self.entry.heading
        if self.style.levels and (level := naming.LEVEL.search(heading)):
            heading = heading[: level.start()]
            self.values.setdefault("level", level[1])
        return naming.read_name(heading, self.values, self.warnings)

    def _daggers(self) -> list[str]:
        """They are taken off the AC, and said in words."""
        marks = [mark for mark in DAGGERS if mark in self.values.get("ac", "")]
        for mark in marks:
            self.values["ac"] = self.values["ac"].replace(mark, "").strip()
        return [f"harmed only by {DAGGERS[mark]}" for mark in marks]

    def _rank(self) -> Rank | None:
        if self.style.levels and re.match(r"[\d*]", self.values.get("level", "")):
            self.values.setdefault("hd", self.values["level"])
        return None if self.style.levels else take_rank(self.values, self.entry.heading, self.warnings)

    def _soak(self) -> int | None:
        if not (found := re.match(r"\d{1,2}", self.values.get("soak", ""))):
            return None
        left_out("armour", self.values["soak"][found.end() :], self.warnings)
        return int(found[0])

    def _is_sheet(self) -> bool:
        """A character whose attack follows from its class, scores and gear."""
        if not self.rank or self.rank.level > top_level(self.rank.kind) or {"attacks", "damage"} & self.values.keys():
            return False
        return bool(self.scores or self.gear.weapons or self.gear.missile)

    def _routine(self) -> Routine:
        values, gear, warnings = self.values, self.gear, self.warnings
        attacks = " or ".join(
            text for field in ("attacks", "missiles") if not NOTHING.fullmatch(text := values.get(field, ""))
        )
        spare = [weapon.name for weapon in gear.weapons]
        if self.soak is not None:
            routine = other_games.cairn_routine(attacks, warnings)
        elif gear.weapons and not {"attacks", "damage"} & values.keys():
            routine, spare = Routine(gear.weapons[:1]), spare[1:]
        else:
            weapon = next((one.dice for one in gear.weapons if one.dice), PLAIN_DAMAGE)
            manner = Manner(self.style.bare_bonus, self.dialect == "shadowdark", weapon)
            routine = read_routine(attacks or values.get("attacks", ""), values.get("damage", ""), manner, warnings)
        spend_action_dice(values.get("actions", ""), routine, warnings)
        in_use = {attack.name for attack in routine.attacks}
        spare = [name for name in spare[("weapon" in in_use) :] if name not in in_use]
        unused = [] if self.is_sheet else filter(None, (gear.missile, *gear.items))
        left_out("gear", ", ".join((*spare, *unused, *gear.others)), warnings)
        return routine

    def _morale(self) -> int | None:
        if "morale" in self.values:
            return vitals.morale(self.values["morale"], self.dialect, self.warnings)
        return other_games.morale_from_scores(self.dialect, self.scores, " ".join((self.entry.prose, self.powers.seen)))

    def _saves(self) -> dict[str, int] | None:
        if text := self.values.get("saves"):
            a_level = text.isdigit() and any(re.fullmatch(r"(?i)saves?\W?_?as", label) for label in self.entry.labels)
            return vitals.saves(f"F{text}" if a_level else text, self.dialect, self.warnings)
        return self.rank.saves if self.rank else None

    def _powers(self) -> Powers:
        values, entry = self.values, self.entry
        powers = Powers(self.name, self.routine.attacks, self.warnings)
        powers.add_riders()
        in_paragraphs = self.style.levels or "melee attacks" in map(str.lower, entry.labels)
        paragraphs = titled_paragraphs(entry.prose) if in_paragraphs else []
        for text in (*self.routine.extras, *entry.abilities, *self.daggers):
            powers.add(text, spread=not self.style.levels)
        for text in paragraphs:
            powers.add(text, spread=False)
        if self.soak is not None and (notes := re.findall(r"(?m)^[*•-] ([^:\n]+)$", entry.prose)):
            self.warnings.append(f"Its notes are not played: {quoted(' '.join(notes))}.")
        special = values.get("special", "")
        stars = int(special) if re.fullmatch("[0-9]", special) else None  # Foundry counts the asterisks
        powers.add_list(special if stars is None else "")
        if re.search(r"\bundead\b", values.get("kind", ""), re.I):
            powers.add("undead")
        if not NOTHING.fullmatch(values.get("resistance", "")):
            powers.add(f"magic resistance {values['resistance']}")
        if not NOTHING.fullmatch(values.get("immune", "")):
            powers.add("harmed only by silver or magic")
            self.warnings.append("harmed_by: took silver or magic; the table does not say which it needs.")
        if not NOTHING.fullmatch(values.get("spells", "")):
            powers.add(f"spells: {values['spells']}")
        elif self.rank and self.rank.kind in _CASTERS and not (powers.spells or self.is_sheet):
            powers.add("spells")
        powers.finish(stars or self.health.dice.stars, entry.prose)
        return powers

    def _weapon(self, attack: Attack, effects: list[str]) -> WrittenWeapon:
        name = attack.name[:100] or "attack"
        weapon = {"name": name, "count": attack.count != 1 and attack.count, "damage": attack.dice, "type": attack.type}
        given: dict[str, object] = {key: value for key, value in weapon.items() if value}
        if attack.printed and (stocked(name) or {}).get("magic"):
            given["magic"] = 0
            self.warnings.append(f"attacks: {quoted(name)} does the damage printed, and does not count as magic.")
        return given | ({"effects": effects} if effects else {})
