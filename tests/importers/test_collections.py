"""Made-up creatures, kept as referees' notes, converted books and hobby programs keep them."""

import json
import tomllib

import pytest

from grognard.importers import read_file, read_text, to_toml


def blows(reading):
    return [(blow["count"], blow["damage"]) for blow in reading.to_dict()["attacks"]]


def numbers(reading, *keys):
    seen = reading.to_dict() | {"xp": reading.fields.get("xp")}
    return [seen[key] for key in keys]


HAG = {"name": "Mire Hag", "ac": 5, "morale": 9}
ROWS = "Armor Class: 5\nHit Dice: 3+1\nAttacks: 2 claws\nDamage: 1d4+1\nMorale: 9"
PAIRS = [row.split(": ") for row in ROWS.split("\n")]
LAYOUTS = {
    "XML with attacks": '<?xml version="1.0"?><bestiary><monster name="Mire Hag" ac="5" hd="3+1" morale="9">'
    '<attacks><attack type="claw" number="2" damage="1d4+1"/></attacks></monster></bestiary>',
    "XML with a key for the modifier": "<Monsters><Monster><Name>Mire Hag</Name><ArmorClass>5</ArmorClass>"
    "<HitDice>3</HitDice><HitDiceModifier>1</HitDiceModifier><Attacks>2 claws</Attacks><Damage>1d4+1</Damage>"
    "<Morale>9</Morale></Monster></Monsters>",
    "JSON with a key for the damage bonus": json.dumps(
        HAG | {"hd": "3+1", "attacks": [{"name": "claw", "count": 2, "damage": "1d4", "damageBonus": 1}]}
    ),
    "one action that holds the routine": json.dumps(
        HAG | {"hd": "3+1", "actions": [{"name": "Attacks", "desc": "2 × claw (1d4+1) or 1 × rock (1d6)"}]}
    ),
    "a column for the modifier": "Name,AC,HD,HD Mod,Attacks,Damage,Dmg Bonus,ML\nMire Hag,5,3,1,2 claws,1d4,1,9",
    "a block in a cell": "| d6 | Monster | Numbers | Notes |\n|-|-|-|-|\n"
    "| 1 | Mire Hag | AC 5, HD 3+1, 2 claws 1d4+1, ML 9 | 1/2 |",
    "columns after a die roll": "Roll  Monster   AC  HD   #AT  Damage  ML\n1     Mire Hag  5   3+1  2    1d4+1   9",
    "keys in a line": "@ Mire Hag | source: p. 7\narmor_class: 5 | hit_dice: 3+1\n"
    "attacks: 2 | damage: 1d4+1 | morale: 9",
    "LaTeX with an index": "\\subsection*{Mire Hag}\\index{Hag}\n% no art yet\n" + ROWS.replace("+", "$+$"),
    "pandoc's LaTeX": "\\hypertarget{hag}{%\n\\section{Mire Hag}\\label{hag}}\n\n" + ROWS,
    "a pack of creatures": json.dumps(
        {"name": "Fens", "data": {"monsters": [HAG | {"hd": "3+1", "attacks": "2 claws (1d4+1)"}]}}
    ),
    "attacks in a list below": "### Mire Hag\nAC 5 | HD 3+1 | ML 9\n\n- Claw +2, 1d4+1 (2 attacks)\n- Hates salt",
    "a stray comma": "Mire Hag: AC 5, HD 3+1, Att 2 × claw, (1d4+1), ML 9",
    "numbered keys for attacks": "name,ac,hd,morale,atk1_name,atk1_num,atk1_dmg,atk2_name,atk2_num,atk2_dmg\n"
    "Mire Hag,5,3+1,9,claw,2,1d4+1,,0,",
    "columns and rows in JSON": json.dumps(
        {"columns": ["name", "ac", "hd", "attacks", "ml"], "rows": [["Mire Hag", 5, "3+1", "2 claws (1d4+1)", 9]]}
    ),
    "a list of labels and values": json.dumps(
        {"title": "Mire Hag", "statblock": [{"label": label, "value": value} for label, value in PAIRS]}
    ),
    "a room's encounter": json.dumps(
        {"encounter": {"monster": "Mire Hag", "ac": 5, "hd": "3+1", "att": "2 claws (1d4+1)", "ml": 9}}
    ),
    "a Foundry actor in YAML": "name: Mire Hag\nsystem:\n  ac: 5\n  hd: 3+1\n  morale: 9\nitems:\n"
    "- name: Claw\n  type: weapon\n  system:\n    damageFormula: 1d4+1\n    quantity: 2",
    "a table with single spaces": "Name AC MV Hit Dice #AT Dmg SA ML\nMire Hag 5 120' (40') 3+1 2 1d4+1 Nil 9",
    "a row on two lines": "Monster    AC  HD   Attacks    ML\nMire Hag   5   3+1  2 claws    9\n"
    + " " * 20
    + "(1d4+1)",
    "a table of attacks": "# Mire Hag\nAC 5, HD 3+1, ML 9\n\n## Attacks\n\n| Attack | # | Damage |\n|-|-|-|\n"
    "| Claw | 2 | 1d4+1 |",
    "rows that a converter merged": "# Mire Hag\n| Armor Class:<br>Hit Dice: | 5<br>3+1 |\n|-|-|\n"
    "| Attacks: | 2 claws (1d4+1) |\n| Morale: | 9 |",
    "org-mode": f"** Mire Hag\n:PROPERTIES:\n:CUSTOM_ID: hag\n:END:\n{ROWS}",
    "a flying pace under its label": f"Mire Hag\nMovement:\n9' (3')\nFly:\n120' (40')\n{ROWS}",
    "an entry that points elsewhere above": f"Dwarf Elephant\nSee Elephant, p157.\n\nMire Hag\nA foul thing.\n{ROWS}",
    "a picture before a label": "## Mire Hag\nAC 5 | HD 3+1 | ML 9\n\n\U0001f5e1\ufe0f Attack: 2 claws 1d4+1",
    "a line of attacks among the fields": "Mire Hag - leader\n- AC 5, HD 3+1\n- 2 × claw (1d4+1)\n- Morale 9, XP 75",
    "three fields to a line": "Mire Hag\nAC: 5 [14]    HD: 3+1    HP: 9\nATK: 2 claws (1d4+1)    THAC0: 18\n"
    "MV: 90' (30')    SV: F2    ML: 9",
    "LaTeX's keys in a line": "\\begin{monster}{Mire Hag}\n\\flavor{A foul thing.}\n"
    "\\stats{ac=5, hd=3+1, atk={2 claws (1d4+1)}, ml=9}\n\\end{monster}",
    "a scanned 1": "Mire Hag\n" + ROWS.replace("1d4", "ld4"),
    "attacks under their total": "# Mire Hag\n- AC: 5\n- HD: 3+1\n- Attacks: 2 per round\n"
    "  - Claw (x2): 1d4+1 damage each\n- Morale: 9",
    "a sheet's rows in JSON": json.dumps(
        {"values": [[name for name, _ in [("Name", 0), *PAIRS]], ["Mire Hag", *(value for _, value in PAIRS)]]}
    ),
    "XML that names each value": '<?xml version="1.0"?><entry><title>Mire Hag</title><statblock>'
    + "".join('<stat name="{}">{}</stat>'.format(*pair) for pair in PAIRS)
    + "</statblock></entry>",
    "YAML with an empty room": "rooms:\n- name: Stair\n- name: Sump\n  monsters:\n  - name: Mire Hag\n    ac: 5\n"
    "    hd: 3+1\n    att: 2 claws (1d4+1)\n    ml: 9",
    "a footnote and an anchor": f"## Mire Hag[^1] {{ #hag }}\n{ROWS}",
    "a size and type under its name": f"Mire Hag\nLarge Monster\n{ROWS}",
    "a value centred by dashes": "Mire Hag\n" + ROWS.replace("Morale: 9", "Morale:  ------ 9 ------"),
    "a treasure type D": "Mire Hag\nAC: 5 HD: 3+1 TREASURE TYPE: K; D in lair ATTACKS: 2 DAMAGE/ATTACK: 1d4+1 ML: 9",
    "pandoc's anchor": f"### []{{#anchor-4}}Mire Hag\n\n{ROWS}",
    "a tag under its title": f"# Mire Hag\n#monster/fey\n\n{ROWS}",
    "a wiki's title and its kind": f"Mire Hag[edit]\nFey (Chaotic)\n{ROWS}",
    "a block taken for a heading": "## Mire Hag\nA foul old thing.\n## AC 5, HD 3+1, Att 2 claws (1d4+1), ML 9",
    "HTML in capitals": "<H2>Mire Hag</H2><TABLE>"
    + "".join("<TR><TD>{}:</TD><TD>{}</TD></TR>\n".format(*pair) for pair in PAIRS),
    "a page number before a rule": "Mire Hag\nAC 5, HD 3+1, Att 2 claws (1d4+1), MV\n\n22\n\n-----\n\n30' (10'), ML 9",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_creature_is_the_same_in_any_collection(layout):
    (hag,) = read_text(LAYOUTS[layout])
    assert numbers(hag, "name", "count", "ac", "hd", "morale") == ["Mire Hag", 1, 5, "3+1", 9]
    assert blows(hag) == [(2, "1d4+1")]


@pytest.mark.parametrize(
    "text",
    [
        "| Who | AC | HD (hp) | Att |\n|-|-|-|-|\n| Imps | 7 | 1 (5, 4, 6) | bite (1d4) |",
        "### Encounter: Imps ×3\n\n| AC | HD (hp) | Att |\n|-|-|-|\n| 7 | 1 (5, 4, 6) | bite (1d4) |",
        "3 Imps - AC 7, HD 1, hp 5 4 6, bite d4",
        "Imps (3): AC 7, 1 Hit Dice, 5, 4, 6hp, bite 1d4",
        json.dumps({"name": "Imps", "quantity": 3, "ac": 7, "hd": 1, "hp": [5, 4, 6]}),
    ],
)
def test_a_group_keeps_the_hit_points_of_each(text):
    assert numbers(read_text(text)[0], "name", "count", "hd", "hp") == ["Imps", 3, 1, [5, 4, 6]]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Imp (17, 22, 27): AC 7, HD 1", 1),
        ("gate - 2 stone imps - AC 7, HD 1", 2),
        ("Searching the chaff disturbs 7 granary imps.\n\nGranary imps: AC 7, HD 1", 7),
        ("Name,AC,HD\nImps ×4,7,1", 4),
    ],
)
def test_only_a_count_is_taken_for_a_count(text, count):
    assert numbers(read_text(text)[0], "count") == [count]


@pytest.mark.parametrize(
    ("attacks", "expected"),
    [
        ("Att [2×claw(1d4)+bite(2d4)]/6×quill(1d6)", [(2, "1d4"), (1, "2d4")]),
        ("Att 2×tusk(2d6)/trample(4d8)", [(2, "2d6")]),
        ("Att spear (1d6), sling (1d4)", [(1, "1d6")]),
        ("Att claw/claw/bite (d3/d3/d6), hug for 2d8 if both claws hit", [(2, "1d3"), (1, "1d6")]),
        ("2 attacks for 2-8/2-8", [(2, "2d4")]),
        ("Att +1, wet towel (1d4)", [(1, "1d4")]),
        ("bite 2d6 + tail d8", [(1, "2d6"), (1, "1d8")]),
        ("Att 2 strikes (2d6, 3d6, or 4d6)", [(2, "2d6")]),
        ("2h sword d10", [(1, "1d10")]),
        ("bite 3d8, tips a boat on 1-2 in 6", [(1, "3d8")]),
        ("claw/claw/bite 1-3/1-3/1-6, surprise 4 in 6", [(2, "1d3"), (1, "1d6")]),
    ],
)
def test_a_routine_holds_only_the_blows_of_one_round(attacks, expected):
    assert blows(read_text(f"Beast: AC 5, HD 4, hp 18, {attacks}, ML 8")[0]) == expected


def test_a_cairn_creature_strikes_once_though_its_attacks_are_joined_by_and():
    assert blows(read_text("Lamb\n12 HP, 2 Armor, 18 STR, bite (d8) and crush (d6)")[0]) == [(1, "1d8")]


def test_among_cairn_creatures_one_may_have_only_hit_protection():
    thief, _ = read_text("## Wick Thief\n4 HP\n\n## Eel\n3 HP, 8 STR, bite (d6)")
    assert numbers(thief, "name", "hp", "ac") == ["Wick Thief", 4, 9]


@pytest.mark.parametrize(
    ("text", "ac"),
    [
        ("For Basic Fantasy.\n\nImp: AC 14, HD 1", 6),
        ("LotFP numbers.\n\nImp: AC 14, HD 1, Move 120'", 7),
        ("Made for ACKS.\n\nImp: AC 3, HD 1", 6),
        ("Once a Basic Fantasy beast.\n\nImp: AC 5, HD 1", 5),
        ("Imp: AC 14, HD 3, XP 145", 6),
        ("Imp: AC 3, HD 1, ML -1", 6),
    ],
)
def test_the_game_that_a_text_names_or_shows_says_how_its_ac_runs(text, ac):
    assert numbers(read_text(text)[0], "ac") == [ac]


def test_an_attack_throw_may_stand_among_the_attacks():
    (ant,) = read_text("Ant: AC 6, HD 4, bite 7+ 2d6, ML -1")
    assert (numbers(ant, "thac0"), blows(ant)) == ([16], [(1, "2d6")])


def test_a_block_of_a_later_edition_is_refused_aloud():
    found = read_text("Imp: AC 7, HD 1\n\n5e: CR 1 · AC 12 · hp 10 · bite +2 (1d6)")
    assert (len(found), "later edition" in found.problems[0]) == (1, True)


def test_a_subheading_does_not_cut_off_the_experience():
    (hag,) = read_text(f"MIRE HAG\nPrimary Characteristics\n{ROWS}\nEncounter Set-Up\nAlignment: Neutral\nXP: 135")
    assert numbers(hag, "name", "xp") == ["MIRE HAG", 135]


def test_the_five_saves_are_no_twelfth_level_dwarf():
    assert "hd: is missing" in read_text("Imp: AC 7, Att bite (1d4), SV D12 W13 P14 B15 S16, ML 7").problems[0]


KINDS = [("Armor Class:", "7", "5"), ("Hit Dice:", "1", "3"), ("Attacks:", "- 1 bite -"), ("Morale:", "7", "9")]


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(["Newt", "Small", "Large", *(cell for row in KINDS for cell in row)]),
        "\n".join(["Newt", "Small", "Large", *(cell for row in KINDS for cell in row)]),
        "Newt\nSmall\nLarge\nFrequency:\nCommon\nRare\n" + "\n".join(cell for row in KINDS for cell in row),
        "Newt\n\nArmor Class:\nHit Dice:\nDamage:\nMorale:\n\nSmall\n7\n1\n1d4\n7\n\nLarge\n5\n3\n1d8\n9",
        json.dumps({"name": "Newt"} | {label[:-1]: " | ".join(cells) for label, *cells in KINDS}),
    ],
)
def test_kinds_side_by_side_are_told_apart_when_their_table_is_gone(text):
    newts = read_text(text)
    assert [numbers(newt, "ac", "hd", "morale") for newt in newts] == [[7, 1, 7], [5, 3, 9]]
    assert all(newt.name.startswith("Newt, ") for newt in newts)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("_Brown, horse-sized things with long pincers._\n\nAC 5, HD 3", "Mud Crab"),
        ("AC 5, HD 3", "Mud Crab"),
        ("Four orcs wait here. AC 6, HD 1", "orcs"),
        ("# Mire Hag\nAC 5, HD 3", "Mire Hag"),
    ],
)
def test_a_note_with_no_title_is_named_after_its_file(tmp_path, text, name):
    (tmp_path / "Mud Crab.md").write_text(text, encoding="utf-8")
    assert read_file(tmp_path / "Mud Crab.md")[0].name == name


def test_the_entities_of_an_xml_file_are_never_expanded():
    text = '<?xml version="1.0"?><!DOCTYPE m [<!ENTITY n "Secret">]><m><name>&n;</name><ac>5</ac><hd>1</hd></m>'
    assert "Secret" not in read_text(text)[0].name


def test_a_second_table_of_kinds_keeps_its_own_names():
    table = "| Fish | {} | {}\n|-|-|-\n| % In Lair: | None | None\n| AC: | 5 | 3\n| HD: | 8 | 3\n| XP: | 600 | 65\n\n"
    found = read_text(table.format("Cat", "Pike") + table.format("Rock", "Eel"))
    assert [fish.name for fish in found] == ["Fish, Cat", "Fish, Pike", "Fish, Rock", "Fish, Eel"]


def test_treasure_below_a_block_is_no_attack():
    assert blows(read_text("Imp: AC 7, HD 1\n\nCarries 3d10 gp.")[0]) == [(1, "1d6")]


@pytest.mark.parametrize(
    "text",
    [
        "Name,AC,HD,HP,Avg HP\nImp,7,2,2d8,9",
        json.dumps({"name": "Imp", "ac": 7, "hd": 2, "hit_points": "2d8", "average_hp": 9}),
        "Imp\nArmor Class: 7\nHit Dice: 2 (Hit Points: 9 ea)",
    ],
)
def test_average_hit_points_stand_before_their_dice(text):
    assert numbers(read_text(text)[0], "hp") == [9]


def test_an_attack_may_carry_on_under_another_field():
    text = "Tiger\nArmor Class: 2\nHit Dice: 9\nAttacks: 2 claws (1d6+1), Move: 15\nbite (2d6)"
    assert blows(read_text(text)[0]) == [(2, "1d6+1"), (1, "2d6")]


def test_a_name_in_small_letters_is_not_the_end_of_the_block_above():
    notes = "6x knockers - 2hp, 6 str 14 dex 11 wil, hammers (d4)\npit pony - 4hp, 13 str 10 dex 5 wil, kick (d6)"
    assert [numbers(one, "name", "count") for one in read_text(notes)] == [["knockers", 6], ["pit pony", 1]]


def test_an_actor_of_acks_counts_its_armour_up_from_none():
    system = {"hp": {"hd": "3d8", "max": 13}, "aac": {"value": 2}, "thac0": {"throw": 8}}
    (strider,) = read_text(json.dumps({"entries": [{"name": "Strider", "system": system}]}))
    assert numbers(strider, "ac", "thac0") == [7, 17]


@pytest.mark.parametrize("layout", ["a block in a cell", "a Foundry actor in YAML", "a table with single spaces"])
def test_a_space_that_does_not_break_is_a_space(layout):
    assert numbers(read_text(LAYOUTS[layout].replace(" ", "\xa0"))[0], "name", "ac") == ["Mire Hag", 5]


def test_what_is_printed_once_after_several_kinds_goes_with_each():
    found = read_text(
        "Ice Elemental\nColumns of blue ice.\nLesser: AC 2 [17], HD 8, Att 1 × blow (1d8)\n"
        "Greater: AC -2 [21], HD 16, Att 1 × blow (3d8)\nMV 60' (20'), ML 10"
    )
    assert [numbers(one, "name", "morale") for one in found] == [
        ["Ice Elemental, Lesser", 10],
        ["Ice Elemental, Greater", 10],
    ]


@pytest.mark.parametrize(
    ("text", "key", "expected"),
    [
        ("Devil: AC -5, HD 120 hp (23 HD)", "hd", 23),
        ("Goldfish: HD 1 hp; AC 8[11]; Save 18; CL/XP A/5", "xp", 5),
        ("It is damp here.\n\nLarge Ooze\nAC 5, HD 3", "name", "Large Ooze"),
        ("Bat\n* HD: (HP 1)\n* AC: 6", "hp", 1),
        ("IMP\tDG\t11\t1\tFreq: Rare; #ENC: 1d8; AC: 2; HD: 10", "name", "IMP"),
        ("\\section{Boar}\n\\begin{quote}\nHD 5 AC 6 1d12\n\\end{quote}", "name", "Boar"),
        (json.dumps({"identity": {"name": "Imp"}, "stat_block": {"ac": 7, "hd": 2}}), "name", "Imp"),
        (json.dumps({"name": "Imp", "system": {"ac": 7, "hd": 2, "hp": {"value": 0, "max": 0}}}), "hp", "2d8"),
        (json.dumps({"name": "Ape", "ac": 12, "hp": {"hd": 0, "max": 10}, "level": 2, "move": "near"}), "hd", 2),
        ("name: Imp\nsystem:\n  hp: 9\n  armor: null\n  abilities:\n    STR: 9\n    DEX: 9\n    WIL: 9", "ac", 9),
        ("Idol\nArmor Class: -5\nHit Dice: 100 (1,000 HP)", "hp", 1000),
        ("Spook\nArmor Class: Not applicable\nHit Dice: 3", "ac", 9),
        ("Slime\nArmor Class: 9\nHit Dice: 2\nAttacks: No normal attack", "attacks", []),
        ("The Weirs\nA family works the traps.\nWere-Eel\nAC 5, HD 3", "name", "Were-Eel"),
        ("| Name | HP | Armor | STR | DEX | WIL |\n|-|-|-|-|-|-|\n| Hare | 2 | - | 5 | 17 | 6 |", "ac", 9),
        (json.dumps({"name": "Imp", "ac": 7, "hd": 2, "toHit": {"thac0": 18, "bonus": 1}}), "thac0", 18),
        (json.dumps({"name": "Imp", "ac": 7, "hitDice": {"label": "2*", "averageHp": 9}}), "hp", 9),
    ],
)
def test_a_value_is_read_however_its_book_writes_it(text, key, expected):
    assert numbers(read_text(text)[0], key) == [expected]


@pytest.mark.parametrize(
    "text", ["Name,AC,HD,a\0b,c\nImp,7,1,2 claws,1d4", '{"name": "Imp", "ac": 7, "hd": 1, "a\\u0000": 1}']
)
def test_a_control_character_in_a_key_does_not_spoil_the_toml(text):
    assert tomllib.loads(to_toml(read_text(text)))["side"][0]["fighter"][0]["name"] == "Imp"


def test_a_listed_weapon_is_used_in_place_of_claws():
    attacks = [{"name": "2 Claws", "damage": "1d4"}, {"name": "1 Weapon", "damage": "1d6"}]
    assert blows(read_text(json.dumps({"name": "Imp", "ac": 7, "hd": 1, "attacks": attacks}))[0]) == [(2, "1d4")]


@pytest.mark.parametrize("title", ["MVturn", "moveRate", "Move (feet)", "BaseMovement"])
def test_a_header_may_run_its_words_together(title):
    assert read_text(f"Name,AC,HD,{title}\nImp,7,1,60' (20')")[0].fields["movement"] == 2


def test_a_page_number_under_an_ac_is_no_second_kind():
    (newt,) = read_text("Newt\n\nArmor Class:\n\n7\n\n47\n\nHit Dice:\n\n1\n\nMorale:\n\n9")
    assert numbers(newt, "name", "ac", "hd", "morale") == ["Newt", 7, 1, 9]


def test_kinds_side_by_side_may_have_hit_points_for_hit_dice():
    golems = read_text(
        "CLAY IRON\nARMOUR CLASS 7 [13] 3 [17]\nHIT DICE 50 hp 80 hp\nMELEE ATTACKS 2 fists (3d10) 1 fist 4d10"
    )
    assert [numbers(golem, "ac", "hp") for golem in golems] == [[7, 50], [3, 80]]
    assert list(map(blows, golems)) == [[(2, "3d10")], [(1, "4d10")]]


def test_a_name_with_no_word_in_it_is_doubted():
    assert "name: '1d8' has no word in it." in read_text('{"name": "1d8", "ac": 5, "hd": 1}')[0].warnings


def test_a_row_that_cannot_be_divided_is_named_and_the_rest_are_read():
    found = read_text("Name AC HD Dmg ML\nImp 7 1 1d4 6\nGhost 3 varies 1d6 9 12\nDeep Ones\nEel 6 2 1d6 7")
    assert [one.name for one in found] == ["Imp", "Eel"]
    assert found.problems[0].startswith("line 3: cannot tell")


def test_a_row_with_no_block_in_its_cell_is_named():
    found = read_text("| d6 | Monster | Numbers |\n|-|-|-|\n| 1 | Imp | AC 7, HD 1 |\n| 2 | Rider | as an imp |")
    assert found.notes == ("line 4: found no stat block in '2 Rider as an imp'.",)


def test_a_spreadsheet_may_give_a_count_of_attacks_a_decimal_point():
    assert blows(read_text("Name,AC,HD,atk1_name,atk1_num,atk1_dmg\nImp,7.0,1,claw,2.0,1d4")[0]) == [(2, "1d4")]


def test_an_empty_cell_between_tabs_keeps_its_place():
    (imp,) = read_text("Monster Name\tAC\tHP\tHD\tML\nImp of the Deep Fens\t7\t\t2\t9")
    assert numbers(imp, "ac", "hd", "hp", "morale") == [7, 2, "2d8", 9]


def test_a_price_list_of_weapons_is_nobodys_attacks():
    (imp,) = read_text("Imp: AC 7, HD 1\n\n| Weapon | Damage | Cost |\n|-|-|-|\n| Maul | 1d10 | 7 |")
    assert blows(imp) == [(1, "1d6")]


def test_what_does_no_damage_in_a_table_of_attacks_is_named():
    (imp,) = read_text("Imp\nAC 7, HD 1\n\n| Attack | Damage |\n|-|-|\n| Bite | 1d4 |\n| Hiccup | |")
    assert imp.fields["unmodelled"] == ["Hiccup"]


def test_a_key_called_number_may_be_no_count():
    (imp,) = read_text('{"number": 37, "name": "Imp", "ac": 7, "hd": 1}')
    assert any(warning.startswith("count: took 37") for warning in imp.warnings)


@pytest.mark.parametrize(
    "line",
    [
        "9 HP, 2 Armor. 12 STR, 16 DEX. 14 WIL. claws and bite (d8+d8)",
        "9 HP, 2 Armor, 12 STR, 16 DEX, 14 WIL, claws and bite (d8+d8 blast)",
        "9 HP. 2 Armor, 12 STR, 16 DEX, 14 WIL, claws & bite (d8+d8, blast)",
    ],
)
def test_a_cairn_line_keeps_its_scores_and_both_dice_however_it_is_stopped(line):
    (hag,) = read_text(f"Mire Hag\n{line}")
    assert numbers(hag, "hp", "ac", "scores") == [9, 5, {"strength": 12, "dexterity": 16, "wisdom": 14}]
    assert hag.to_dict()["attacks"] == [{"name": "claws and bite", "count": 1, "damage": "2d8kh1"}]
    assert "unmodelled" not in hag.fields


@pytest.mark.parametrize(
    ("attacks", "meant"),
    [
        ("4 +3 singing sword (1d10)", [(4, "1d10")]),
        ("1 +2 sword (1d8+2) or 1 +1 bow (1d6+1)", [(1, "1d8+2")]),
        ("1 bite (1d4) and 2 +1 daggers (1d4+1)", [(1, "1d4"), (2, "1d4+1")]),
    ],
)
def test_a_weapons_plus_after_a_count_is_not_another_count(attacks, meant):
    assert blows(read_text(f"Mire Hag: AC 5, HD 3, Att {attacks}, ML 9")[0]) == meant


def test_an_ability_whose_title_ends_like_a_label_is_no_field():
    (hag,) = read_text("Mire Hag\nAC 12, HP 9, ATK 1 claw +1 (1d4), MV near, LV 2\nKeen Senses: Never surprised.")
    assert hag.fields["unmodelled"] == ["Keen Senses"]
    (hag,) = read_text("Mire Hag\nArmor Class: 5\nHit Dice: 2\nSneak Attack: 2d6\nAttacks: 1 club (1d4)\nMorale: 7")
    assert blows(hag) == [(1, "1d4")]
    assert "Left out 'Sneak Attack: 2d6'." in hag.warnings


@pytest.mark.parametrize(("plus", "warned"), [(1, False), (3, True)])
def test_the_need_for_a_better_magic_weapon_is_not_dropped_in_silence(plus, warned):
    (hag,) = read_text(f"Mire Hag: AC 5, HD 3, D 1d4, SD +{plus} or better magic weapon to hit")
    assert hag.fields["harmed_by"] == ["magic"]
    assert any(warning.startswith("harmed_by:") for warning in hag.warnings) == warned


@pytest.mark.parametrize(("stars", "left"), [(0, None), (2, ["the special abilities that its asterisks mark"])])
def test_a_count_of_special_abilities_stands_for_asterisks(stars, left):
    (hag,) = read_text(json.dumps(HAG | {"hd": 3, "specialAbility": {"value": stars}}))
    assert hag.fields.get("unmodelled") == left


def test_one_item_that_is_called_two_claws_is_two_blows():
    (hag,) = read_text(json.dumps(HAG | {"hd": 3, "attacks": [{"name": "2 claws", "quantity": 1, "damage": "1d3"}]}))
    assert blows(hag) == [(2, "1d3")]


ACKS = (
    "Dungeon Enc: Coven (1d3)\nMovement (Walking): 90' (30')\nMovement (Flying): 180' (60')\n"
    "Armor Class: 4\nHit Dice: 3+1\nAttacks: 2 claws\nDamage: 1d4+1\nMorale: +1"
)
MORE_LAYOUTS = {
    "tabs beside the bars": "# Mire Hag\n" + "\n".join(f"|{label}:\t|\t{value}" for label, value in PAIRS),
    "a row for each way of moving": f"Mire Hag\n{ACKS}",
    "a caption over its table": f"Mire Hag Primary Characteristics\n{ROWS}",
    "its kind after its name": "**Mire Hag** _Large Fey, Chaotic_ **AC:** 5 | HD 3+1 | Att 2 claws (1d4+1) | ML 9",
    "its kind on the next line": "**Mire\nHag** _Large\nFey, Chaotic_ **AC:** 5 | HD 3+1 | Att 2 claws (1d4+1) | ML 9",
    "attacks in a sentence": "Mire Hag - AC 5, HD 3+1, ML 9. 2 attacks: 1d4+1/1d4+1. Lives alone.",
    "a title beside a name": "Title,Name,AC,HD,Attacks,Damage,ML\nHags,Mire Hag,5,3+1,2 claws,1d4+1,9",
    "fenced columns": "```\nMire Hag\n"
    + "\n```\n```\n".join("\n".join(pair[side] + ":" * (not side) for pair in PAIRS) for side in (0, 1))
    + "\n```",
    "Obsidian's comments": "```statblock\nname: Mire Hag\nac: 5\n%%hp: 99%%\nhit_dice: 3+1\n%%spells:\n  - <name>%%\n"
    "attacks: 2 claws\ndamage: 1d4+1\nmorale: 9\n```",
}


@pytest.mark.parametrize("text", MORE_LAYOUTS.values(), ids=MORE_LAYOUTS)
def test_the_trimmings_of_a_layout_change_nothing(text):
    (hag,) = found = read_text(text)
    assert numbers(hag, "name", "ac", "hd", "hp", "morale") == ["Mire Hag", 5, "3+1", "3d8+1", 9]
    assert blows(hag) == [(2, "1d4+1")]
    assert not found.problems


def test_a_line_of_size_and_alignment_is_not_passed_off_as_a_name():
    (hag,) = read_text("Fey, Chaotic: AC 5, HD 3")
    assert any(warning.startswith("name:") for warning in hag.warnings)


def test_a_shadowdark_note_is_not_refused_for_keeping_its_level_as_a_challenge():
    (hag,) = read_text(
        "```statblock\nname: Mire Hag\nlevel: 3\ncr: 3\nac: 14\nhp: 15\nmv: near\nstats: [3,1,3,-3,1,-3]\nactions:\n"
        "  - name: 2 claw +4\n    desc: To hit 14 (1d20+4), damage 7 (2d6)\n```"
    )
    assert numbers(hag, "ac", "hd", "thac0") == [19 - 14, 3, 19 - 4]
    assert blows(hag) == [(2, "2d6")]


@pytest.mark.parametrize("key", ["hit_points_avg", "averageHitPoints", "hp_mean", "total_hp"])
def test_a_key_for_hit_points_may_say_which_before_or_after(key):
    assert numbers(read_text(json.dumps(HAG | {"hd": 3, key: 11}))[0], "hp") == [11]


def test_a_high_ac_that_saves_as_a_class_and_moves_by_the_round_is_basic_fantasys():
    (hag,) = read_text(json.dumps(HAG | {"ac": 14, "hd": 1, "movement": 30, "save_as": "Fighter 1"}))
    assert numbers(hag, "ac") == [20 - 14]


def test_ascending_figures_that_foundry_never_filled_in_contradict_nothing():
    system = {"hp": {"hd": "3d8", "max": 13}, "ac": {"value": 7}, "aac": {"value": 0}, "thac0": {"value": 17, "bba": 0}}
    (hag,) = read_text(json.dumps({"name": "Mire Hag", "system": system}))
    assert numbers(hag, "ac", "thac0") == [7, 17]
    assert not [warning for warning in hag.warnings if warning.startswith(("ac:", "thac0:"))]


def test_a_cairn_creature_with_no_hit_protection_starts_with_one_and_says_so():
    (hag,) = read_text("Mire Hag\n0 HP, 8 STR, 15 DEX, 8 WIL, claws (1 dmg)")
    assert (numbers(hag, "hp"), blows(hag)) == ([1], [(1, "1")])
    assert any(warning.startswith("hp: took 1") for warning in hag.warnings)


@pytest.mark.parametrize(("mark", "weapons"), [("†", ["silver", "magic"]), (" ‡", ["magic"])])
def test_a_dagger_after_a_basic_fantasy_ac_says_which_weapons_harm_it(mark, weapons):
    (hag,) = read_text(f"Mire Hag: AC 15{mark}, HD 3, #At 1, Dam 1d6, Mv 30', Sv F3, Ml 9")
    assert (hag.fields["ac"], hag.fields["harmed_by"], hag.warnings) == (20 - 15, weapons, ())


def test_kinds_side_by_side_each_keep_their_own_ways_of_moving():
    low, high = read_text(
        "| Fen Kite | Lesser | Greater\n|:-|:-|:-\n| % Lair: | 20% | 20%\n| Dungeon Enc: | None | None\n"
        "| Movement: | 60' (20') | -\n| Fly: | - | 150' (50')\n| Armor Class: | 1 | Armor type\n| Hit Dice: | 1 | 9\n"
        "| XP: | 10 | 1, 600"
    )
    assert [numbers(one, "name", "xp") for one in (low, high)] == [
        ["Fen Kite, Lesser", 10],
        ["Fen Kite, Greater", 1600],
    ]
    assert [one.fields["movement"] for one in (low, high)] == [2, 5]
    assert "ac: 'Armor type' is no number; took 9, as if unarmoured." in high.warnings


STINGERS = (
    "| | Lesser | Greater |\n|-|-|-|\n| Frequency: | Rare | Rare |\n| Armour Class: | 5 | 3 |\n| Hit Dice: | 2 | 4 |\n"
    "| Attacks: | 1 | 1 |\n| Damage: | 1d4 | 1d8 |\n| Special Attacks: | None | Poison |\n"
    "| Special Defences: | Camouflage | None |\n| Level/XP: | 2/30 | 4/90 |\n"
)


def test_kinds_side_by_side_each_keep_their_special_attacks_and_defences():
    low, high = read_text(f"# Fen Stinger\n\n{STINGERS}")
    assert [one.fields["attacks"][0].get("effects") for one in (low, high)] == [None, ["poison"]]
    assert [one.fields.get("unmodelled") for one in (low, high)] == [["Camouflage"], None]


def test_a_second_table_of_kinds_keeps_its_names_apart_from_the_last_row_of_the_first():
    found = read_text(f"# Fen Stinger\n\n{STINGERS}\n{STINGERS.replace('Lesser | Greater', 'Young | Elder')}")
    assert [one.name.rpartition(", ")[2] for one in found] == ["Lesser", "Greater", "Young", "Elder"]
    assert [one.fields["xp"] for one in found] == [30, 90, 30, 90]


def test_one_attack_with_two_names_is_one_blow():
    assert blows(read_text("Mire Hag: AC 5, HD 3, Atk 1 drop/pierce (1d6)")[0]) == [(1, "1d6")]


@pytest.mark.parametrize(("name", "meant"), [("Mire Hag", "Mire Hag"), ("", "Hags")])
def test_a_title_names_a_creature_only_if_it_has_no_name(name, meant):
    for text in (f"Title,Name,AC,HD\nHags,{name},5,3", json.dumps({"title": "Hags", "name": name, "ac": 5, "hd": 3})):
        assert read_text(text)[0].name == meant


def test_a_defence_that_spans_the_columns_goes_to_every_kind():
    found = read_text("# Fen Stinger\n\n" + STINGERS.replace("Camouflage | None", "Camouflage"))
    assert [one.fields.get("unmodelled") for one in found] == [["Camouflage"]] * 2


@pytest.mark.parametrize(
    ("attacks", "name"),
    [
        ("club (d6), claws and bite (d8+d8)", "claws and bite"),
        ("claws and bite (d8+d8+1)", "claws and bite"),
        ("club (d6), gaze and bite (d8+d8)", "gaze and bite"),
    ],
)
def test_a_cairn_attack_with_two_names_is_spelt_as_printed_wherever_it_is_shown(attacks, name):
    shown = str(read_text(f"Mire Hag\n9 HP, 12 STR, 16 DEX, 14 WIL, {attacks}")[0].to_dict())
    assert name in shown
    assert "_and_" not in shown
