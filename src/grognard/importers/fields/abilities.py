"""Turns the words for riders and special abilities into those that rules play. The rest are listed as unmodelled."""

import re
from dataclasses import dataclass
from math import inf

from grognard.importers.fields.tricks import FOLLOWS_HITS, trick_in
from grognard.importers.reading import NOTHING, quoted
from grognard.importers.routines.attacks import Attack, likeness
from grognard.importers.routines.effects import ELEMENTS, effect_of
from grognard.importers.typography import one_line, split_outside
from grognard.scenario.rulesets.magic import is_spell

TROLLS_REGAIN = 3
CHARMS_A_DAY = 100
_SPECIAL_WEAPON = r"(?:silver|magic(?! resist)|\+\d (?:or better|weapon))"
_ONLY_MAGIC = re.compile(
    rf"{_SPECIAL_WEAPON}.*(?:to (?:be )?(?:hit|harm|damage)|only|required|needed)"
    rf"|(?:hit|harmed|hurt|damaged|struck)(?: only)? by.*{_SPECIAL_WEAPON}|mundane (?:damage|weapon) immunity"
    r"|immun\w+ (?:to |\().*(?:normal|non-?magic\w*|mundane).*(?:weapons|attacks|damage)",
    re.I,
)
_SAYS_ONLY_MAGIC = re.compile(r"only (?:be )?(?:damaged|harmed) by (?:silver|magic)", re.I)
_HARM = re.compile(
    r"fire|cold|acid|light|elec|poison|sleep|charm|hold|paraly|fear|disease|gas|mind|illus|weapon|spell|magic", re.I
)
_DRAINS_A_SCORE = re.compile(r"\b(?:STR|DEX|CON|INT|WIS|CHA|(?i:strength|dexterity|constitution|wisdom))\b")
_SLOWLY = re.compile(r"(?:hp|points?|\d)(?: ?/ ?| (?:per|an?|each|every) )(?:turn|hour|day)", re.I)
_TELLING = re.compile(r"poison|paraly[sz]\w*|petrif\w*|regenerat\w*|(?:energy|level) drain|breath weapon", re.I)


_TITLE = r"[A-Z][\w'/-]*(?: (?:[A-Z(+][\w'/()%+,-]*|of|to|and|the|as|in|from)){0,9}"
_PARAGRAPH = re.compile(rf"^(?:[▶►▷▸•*-] ?)?({_TITLE}(?: [a-z-]+){{0,2}}(?=:)|{_TITLE}) ?[.:] +(?=\S)", re.MULTILINE)


def titled_paragraphs(prose: str) -> list[str]:
    """Those such as "Ambush. Deals more damage", each as a title, a colon and its text."""
    _, *parts = _PARAGRAPH.split(prose)
    return [
        f"{title}: {one_line(text.partition(chr(10) * 2)[0])[:300]}"
        for title, text in zip(parts[::2], parts[1::2], strict=True)
    ]


@dataclass
class Breath:
    shape: str = "cone"
    uses: int = 3
    damage: str | None = None
    element: str | None = None


class Powers:
    """Gathers a creature's abilities."""

    def __init__(self, name: str, attacks: list[Attack], warnings: list[str]) -> None:
        self.name, self.attacks, self.warnings = name, attacks, warnings
        self.harmed_by: list[str] = []
        self.tags: list[str] = []
        self.immune: list[str] = []
        self.spells: list[str] = []
        self.gaze = self.turn_undead = False
        self.regeneration: int | None = None
        self.level_drain: int | None = None
        self.breath: Breath | None = None
        self.effects: list[list[str]] = [[attack.element] if attack.element else [] for attack in attacks]
        self.abilities: dict[str, int] = {}
        self.numbers: dict[str, str] = {}
        self.unmodelled: list[str] = []
        self.seen = ""

    def add_riders(self) -> None:
        for place, attack in reversed(list(enumerate(self.attacks))):
            found = trick_in(text := f"{attack.name} {attack.dice or ''}".strip())
            leads = (found and found[0].rule != "hug" and found[0].carried_by) or ""
            hits_before = sum(one.count for one in self.attacks[:place] if not one.name or re.search(leads, one.name))
            if found and hits_before >= FOLLOWS_HITS.get(found[0].rule, inf) and not attack.riders:
                del self.attacks[place], self.effects[place]
                self.warnings.append(f"attacks: took {quoted(text)} to follow a hit, with no roll of its own.")
                self._trick(text)
        for attack, effects in zip(self.attacks, self.effects, strict=True):
            for rider in attack.riders:
                self.seen += f" {rider}"
                if effect := effect_of(rider):
                    self._give(effects, effect, rider)
                elif not (self._trick(rider, effects) or (re.search(r"breath", rider, re.I) and self._breath(rider))):
                    self._leave(rider)

    def add_list(self, text: str) -> None:
        """Abilities that are divided by commas. A list such as "immune to fire, cold" is one of them."""
        for clause in split_outside(text, r";|(?<!\bvs)\.\s"):
            pieces: list[str] = []
            for piece in split_outside(clause, ","):
                before = "".join(pieces[-1:])
                immunity = re.match(r"immun|unaffected", before, re.I) and _HARM.search(piece)
                listing = immunity or re.match(r"spells?\b", before, re.I)
                if listing and (len(piece.split()) <= 3) and not re.search(r"regen|surpris|drain|vision", piece, re.I):
                    pieces[-1] += f", {piece}"
                else:
                    pieces.append(piece)
            for piece in pieces:
                self.add(piece)

    def add(self, text: str, *, spread: bool = True) -> None:
        """One ability. Words after a colon describe it. Unless it may `spread`, an effect needs an attack's name."""
        text = text.strip(" .")
        self.seen += f" {text}"
        title = text.partition(":")[0]
        if NOTHING.fullmatch(text) or self._defence(title, text) or self._power(title, text) or self._trick(text):
            return
        effect = effect_of(title)
        if effect == "level-drain" and _DRAINS_A_SCORE.search(text) and not re.search(r"(?i)level|energy", text):
            for effects in self.effects:
                effects[:] = [one for one in effects if one != effect]
            effect = None
        placed = any(effect in effects for effects in self.effects) or any(
            likeness(one.name, title) for one in self.attacks
        )
        if not (effect and self.attacks and (spread or placed)):
            self._leave(title if len(text) > 60 or (title != text and text[0].isupper()) else text)
        elif carriers := [effects for effects in self.effects if effect in effects]:
            self._give(carriers[0], effect, text)
        else:
            self._spread(effect, text)

    def _defence(self, title: str, text: str) -> bool:
        if _ONLY_MAGIC.search(title) or _SAYS_ONLY_MAGIC.search(text):
            self.harmed_by = ["silver", "magic"] if "silver" in text.lower() else ["magic"]
            if plus := re.search(r"\+ ?([2-9])\b", text):
                self.warnings.append(f"harmed_by: any magic harms it here, though it is printed as +{plus[1]}.")
        elif re.fullmatch(r"un-?dea(?:d|th)(?: traits| immunities)?", title, re.I):
            self.tags.append("undead")
        elif immune := re.match(r"(?:immun\w+ (?:to |\()|unaffected by )([^)]*)|(\w+) immunity$", title, re.I):
            for thing in split_outside((immune[1] or immune[2] or "").lower(), r"[,/&]|\b(?:and|or)\b"):
                if thing in (*ELEMENTS, "sleep", "poison", "paralysis"):
                    self.immune.append(thing)
                else:
                    self._leave(f"immune to {thing}")
        else:
            return False
        return True

    def _power(self, title: str, text: str) -> bool:
        if re.match(r"r[eé]g[eé]n", title, re.I):
            return self._regeneration(text)
        if re.search(r"\bgaze\b", title, re.I) and effect_of(text) == "petrification":
            self.gaze = True
        elif re.search(r"breath(?!\w* (?:under ?)?water)", title, re.I):
            return self._breath(text)
        elif re.match(r"turns? undead", title, re.I):
            self.turn_undead = True
        elif spells := re.match(r"spells?(?: ?[:(]| (?=sleep|magic|cure|fire))(.*?)\)?$", text, re.I):
            for spell in split_outside(re.sub(r"\b\d(?:st|nd|rd|th)\W*", "", spells[1].lower()), r",|\band\b"):
                if is_spell(spell.strip(" .")):
                    self.spells.append(spell.strip(" ."))
                else:
                    self._leave("spells" if spell == "special" or spell[0].isdigit() else f"the spell {spell}")
        else:
            return False
        return True

    def _trick(self, text: str, rides_on: list[str] | None = None) -> bool:
        """An ability in the rule language. One that a hit carries goes on its likeliest attacks."""
        if not (found := trick_in(text)) or not self.attacks:
            return False
        trick, numbers = found
        self.numbers |= {f"{trick.rule}.{key}": number for key, number in numbers.items()}
        if trick.carried_by is None:
            self.abilities[trick.rule] = CHARMS_A_DAY if trick.rule == "charm" else 1
        elif not any(trick.rule in effects for effects in self.effects):
            pairs = list(zip(self.attacks, self.effects, strict=True))
            likely = [effects for attack, effects in pairs if re.search(trick.carried_by, attack.name)]
            likely = likely or [effects for attack, effects in pairs if trick.rule == "hug" and attack.count > 1]
            # A hug needs both claws, wherever it is printed.
            own = [rides_on] if rides_on is not None and trick.rule != "hug" else likely or self.effects
            for effects in own:
                effects.append(trick.rule)
        given = ", ".join(f"{key} {number}" for key, number in numbers.items()) or "its usual numbers"
        self.warnings.append(f"Played {quoted(text.partition(':')[0])} as the ability '{trick.rule}', with {given}.")
        return True

    def _regeneration(self, text: str) -> bool:
        rate = re.search(r"(?<![\dd])(\d{1,2}) ?(?:hp|hit points?|points?|/ ?r)|^\w+ \(?(\d{1,2})\)?$", text, re.I)
        if _SLOWLY.search(text) or (not rate and re.search(r"\d|turn|hour", text)):
            return False
        self.regeneration = int(rate[1] or rate[2]) if rate else TROLLS_REGAIN
        if not rate:
            self.warnings.append(f"regeneration: no rate is given; took {TROLLS_REGAIN} hp a round.")
        return True

    def _breath(self, text: str) -> bool:
        dice = re.search(r"\b\d{1,2}d\d{1,2}\b(?:\+\d{1,2})?(?! (?:per|round|turn))", text)
        if effect_of(text.lower().replace("breath", "")) or not (dice or "dragon" in self.name.lower()):
            return False
        element = next((name for name, words in ELEMENTS.items() if re.search(words, text, re.I)), None)
        before = self.breath or Breath()
        self.breath = Breath(damage=dice[0] if dice else before.damage, element=element or before.element)
        return True

    def _spread(self, effect: str, text: str) -> None:
        """Put an ability on the attacks that are likeliest to carry it."""
        places = list(range(len(self.attacks)))
        likely = [*re.findall(r"[a-z]{4,}", text.lower()), *(("sting", "tail", "bite") if effect == "poison" else ())]
        named = next((found for word in likely if (found := self._called(word.removesuffix("s")))), None)
        chosen = named or (places[-1:] if effect == "poison" else places)
        for place in chosen:
            self._give(self.effects[place], effect, text)
        if len(places) > 1:
            which = "every attack" if chosen == places else f"attack {chosen[0] + 1} of the routine"
            self.warnings.append(f"attacks: took {quoted(text.partition(':')[0])} to go with {which}.")

    def _called(self, word: str) -> list[int]:
        return [place for place, attack in enumerate(self.attacks) if word in attack.name]

    def _give(self, effects: list[str], effect: str, text: str) -> None:
        if effect not in effects:
            effects.append(effect)
        if effect == "level-drain" and re.search(r"\b(?:2|two) (?:energy )?levels|double", text, re.I):
            self.level_drain = 2
        elif re.search(r"\bDC ?\d", text) or (re.search(r"\d", text) and not re.search(r"\b1 level|:", text)):
            self.warnings.append(f"attacks: played {quoted(text)} as the usual {effect.replace('-', ' ')}.")

    def _leave(self, text: str) -> None:
        if text := one_line(text).strip(" .*")[:100]:
            self.unmodelled.append(text)

    def finish(self, stars: int, prose: str) -> None:
        """`stars` is the number of asterisks on its hit dice."""
        played = any(self.effects) or self.abilities or self.regeneration or self.gaze or self.breath or self.harmed_by
        if played:
            self.unmodelled = [text for text in self.unmodelled if text.lower() != "special"]
        if stars and not self.seen.strip():
            self.unmodelled.append("the special abilities that its asterisks mark")
        if self.unmodelled:
            self.unmodelled = list({text.lower(): text for text in self.unmodelled}.values())[:40]
            self.warnings.append(f"Not modelled: {'; '.join(self.unmodelled)}.")
        if self.breath:
            self.warnings.append(f"breath: took a cone, three times a fight, for {self.breath.damage or 'its own hp'}.")
        mentioned = {word.lower() for word in _TELLING.findall(prose) if word[:6].lower() not in self.seen.lower()}
        if mentioned:
            self.warnings.append(f"The text after the block mentions {', '.join(sorted(mentioned))}, but is not read.")
