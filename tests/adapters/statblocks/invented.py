"""One made-up stat block in each format."""

SMUGGLER = {
    "name": "Vék’s Runner",
    "type": "Nemesis",
    "characteristics": {
        "Brawn": 3,
        "Agility": 4,
        "Intellect": 2,
        "Cunning": 5,
        "Willpower": 1,
        "Presence": 3,
    },
    "derived": {"soak": 4, "wounds": 17, "strain": 13, "defence": [2, 1]},
    "skills": {"Ranged: Light": 3, "Knowledge: Outer Rim": 2, "Lightsaber (Cunning)": 1},
    "talents": ["Adversary 2", "Durable 1", "Parry (Improved) 4"],
    "weapons": [
        {"name": "Hook", "skill": "Melee", "plus-damage": 2, "critical": 4, "range": "Engaged"}
    ],
}

BARGE = {
    "name": "Ore Barge",
    "characteristics": {"Silhouette": 5, "Speed": 1, "Handling": "-2"},
    "derived": {
        "armour": 4,
        "hull": 41,
        "system": 19,
        "defence": {"fore": 2, "aft": 1, "port": None, "starboard": "-"},
    },
    "weapons": [
        {"name": "Cutter", "damage": 5, "critical": 4, "range": "Close"},
        {"name": "Deck gun", "damage": 12, "critical": 3, "notes": "Uses personal scale."},
    ],
}

OGGDUDE_WEAPONS = """<?xml version="1.0" encoding="utf-8"?>
<Weapons>
  <Weapon><Key>SPIKE</Key><Name>Spike</Name><SkillKey>MELEE</SkillKey><Type>Melee</Type>
    <Damage>0</Damage><DamageAdd>2</DamageAdd><Crit>3</Crit><RangeValue>wrEngaged</RangeValue>
    <Qualities><Quality><Key>PIERCE</Key><Count>1</Count></Quality></Qualities></Weapon>
  <Weapon><Key>HILT</Key><Name>Short Hilt</Name><SkillKey>LTSABER</SkillKey>
    <BaseMods><Mod><Key>DAMSUB</Key><Count>1</Count></Mod></BaseMods></Weapon>
  <Weapon><Key>CHARGE</Key><Name>Charge</Name><SkillKey>MECH</SkillKey><Type>Explosives</Type>
    <Damage>7</Damage><DamageAdd>4</DamageAdd></Weapon>
  <Weapon><Key>TUBE</Key><Name>Tube</Name><SkillKey>GUNN</SkillKey><Type>Vehicle</Type>
    <Damage>7</Damage><Crit>2</Crit><RangeValue>wrShort</RangeValue>
    <Qualities><Quality><Key>LIMITEDAMMO</Key><Count>3</Count></Quality></Qualities></Weapon>
</Weapons>"""

OGGDUDE_VEHICLE = """<?xml version="1.0" encoding="utf-8"?>
<Vehicle><Key>TUG</Key><Name>Vék’s Tug</Name><Silhouette>4</Silhouette><Speed>2</Speed>
  <Handling>-1</Handling><DefFore>1</DefFore><HP>7</HP>
  <HullTrauma>23</HullTrauma><SystemStrain>11</SystemStrain>
  <BaseMods><Mod><MiscDesc>[B]Massive 1:[b] Hard to hurt.</MiscDesc></Mod></BaseMods>
  <VehicleWeapons>
    <VehicleWeapon><Key>TUBE</Key></VehicleWeapon>
    <VehicleWeapon><Key>TUBE</Key></VehicleWeapon>
    <VehicleWeapon><Key>TUBE</Key>
      <Qualities><Quality><Key>LIMITEDAMMO</Key><Count>8</Count></Quality></Qualities>
    </VehicleWeapon>
    <VehicleWeapon><Key>CHARGE</Key></VehicleWeapon>
  </VehicleWeapons>
  <WeaponModifiers><WeaponModifier><UnarmedName>Drill</UnarmedName><SkillKey>GUNN</SkillKey>
    <Damage>3</Damage><Crit>5</Crit></WeaponModifier></WeaponModifiers>
</Vehicle>"""

_RANKS = "".join(
    f"<CharCharacteristic><Key>{key}</Key><Name>Übersetzt</Name><Rank>"
    f"<SpeciesRanks>1</SpeciesRanks><PurchasedRanks>{bought}</PurchasedRanks>"
    "</Rank></CharCharacteristic>"
    for key, bought in {"BR": 2, "AG": 3, "INT": 1, "CUN": 0, "WIL": 1, "PR": 0}.items()
)
OGGDUDE_CHARACTER = f"""<?xml version="1.0" encoding="utf-8"?>
<Character><Description><CharName>K4-Tey</CharName></Description>
  <Species><SpeciesKey>DROID</SpeciesKey></Species>
  <Characteristics>{_RANKS}</Characteristics>
  <Attributes>
    <SoakValue><StartingRanks>3</StartingRanks><PurchasedRanks>2</PurchasedRanks></SoakValue>
    <WoundThreshold><StartingRanks>3</StartingRanks><SpeciesRanks>10</SpeciesRanks>
      <TalentRanks>2</TalentRanks></WoundThreshold>
    <StrainThreshold><StartingRanks>2</StartingRanks><SpeciesRanks>10</SpeciesRanks>
    </StrainThreshold>
    <DefenseRanged><PurchasedRanks>1</PurchasedRanks></DefenseRanged><DefenseMelee />
  </Attributes>
  <Skills>
    <CharSkill><Key>ASTRO</Key><Rank /><isCareer>true</isCareer></CharSkill>
    <CharSkill><Key>LTSABER</Key><CharKeyOverride>INT</CharKeyOverride>
      <Rank><PurchasedRanks>2</PurchasedRanks><NonCareerRanks>2</NonCareerRanks></Rank></CharSkill>
  </Skills>
  <Specializations><CharSpecialization><Talents>
    <CharTalent><Key>DURA</Key><Purchased>true</Purchased></CharTalent>
    <CharTalent><Key>DURA</Key><Purchased>true</Purchased></CharTalent>
    <CharTalent><Key>LETHALBL</Key></CharTalent>
  </Talents></CharSpecialization></Specializations>
  <Armor><CharArmor><Equipped>true</Equipped><PurchasedAttachments><CharItemAttachment>
    <AllMods><Mod><Key>CORTOSIS</Key></Mod></AllMods>
  </CharItemAttachment></PurchasedAttachments></CharArmor></Armor>
  <Weapons>
    <CharWeapon><ItemKey>SPIKE</ItemKey><PurchasedAttachments><CharItemAttachment><AllMods>
      <Mod><Key>PIERCE</Key><Count>2</Count></Mod><Mod><Key>CRITSUB</Key><Count>1</Count></Mod>
    </AllMods></CharItemAttachment></PurchasedAttachments></CharWeapon>
    <CharWeapon><ItemKey>HILT</ItemKey><Rename>Ember</Rename>
      <PurchasedAttachments><CharItemAttachment><AllMods>
        <Mod><Key>DAMSET</Key><Count>7</Count></Mod><Mod><Key>CRITSET</Key><Count>2</Count></Mod>
        <Mod><Key>DAMADD</Key><Count>2</Count></Mod><Mod><Key>BREACH</Key><Count>1</Count></Mod>
      </AllMods></CharItemAttachment></PurchasedAttachments></CharWeapon>
    <CharWeapon><ItemKey>CHARGE</ItemKey></CharWeapon>
  </Weapons>
</Character>"""


def effect(key, value, mode=2, **more):
    return {"changes": [{"key": key, "mode": mode, "value": str(value)}], **more}


def damage_modifier(value):
    return {"a": {"modtype": "Weapon Stat", "mod": "damage", "value": value}}


FOUNDRY_HERO = {
    "name": "Oru Dane",
    "type": "character",
    "system": {
        "stats": {"wounds": {"value": 6, "max": 2}, "strain": {"max": 11}, "soak": {"value": 0}},
        "characteristics": {
            name: {"value": 1}
            for name in ("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence")
        },
        "skills": {
            "Ranged: Light": {"rank": 1, "characteristic": "Agility"},
            "Knowledge: Lore": {"rank": 0, "characteristic": "Cunning"},
        },
    },
    "effects": [effect("system.skills.Ranged: Light.rank", 2)],
    "items": [
        {
            "name": "Tall Folk",
            "type": "species",
            "system": {"attributes": {"Wounds": {"mod": "Wounds", "value": 12}}},
            "effects": [
                effect("system.stats.wounds.max", 12),
                effect("system.characteristics.Brawn.value", 2),
                effect("system.stats.soak.value", 3),
            ],
        },
        {"name": "Durable", "type": "talent", "system": {"ranks": {"current": 2}}},
        {"name": "Adversary", "type": "talent", "system": {"ranks": {"current": 3}}},
        {
            "name": "Bruiser",
            "type": "specialization",
            "system": {
                "talents": {
                    "talent0": {"name": "Durable", "islearned": True},
                    "talent1": {"name": "Lethal Blows"},
                }
            },
        },
        {
            "name": "Maul",
            "type": "weapon",
            "system": {
                "skill": {"value": "Melee"},
                "characteristic": {"value": "Brawn"},
                "damage": {"value": 2, "adjusted": 40},
                "crit": {"value": 4},
                "itemmodifier": [None, {"name": "Pierce Quality", "system": {"rank": 2}}],
                "itemattachment": [{"system": {"attributes": damage_modifier(1)}}],
            },
        },
    ],
}

FOUNDRY_D6_GUARD = {
    "name": "Dock Guard",
    "type": "npc",
    "system": {
        "attributes": {"str": {"base": 8, "mod": 0, "score": 0}, "agi": {"base": 9}},
        "move": {"value": 9},
    },
    "items": [
        {
            "name": "Plate",
            "type": "armor",
            "system": {"equipped": {"value": True}, "pr": 6, "er": 2, "damaged": 1},
            "effects": [effect("system.attributes.agi.mod", -3)],
        },
        {"name": "Spare", "type": "armor", "system": {"equipped": {"value": False}, "pr": 9}},
        {"name": "Blaster", "type": "skill", "system": {"attribute": "agi", "base": 4}},
        {
            "name": "Baton",
            "type": "weapon",
            "system": {"subtype": "Melee", "damage": {"type": "p", "score": 4, "str": True}},
        },
    ],
}

HYPERDRIVE = {
    "Name": "Tavi Oru",
    "Characteristics": SMUGGLER["characteristics"],
    "Soak": 4,
    "Wounds": 14,
    "Strain": 12,
    "WoundThreshold": 0,
    "Defense": {"Ranged": 1, "Melee": 0},
    "Career": {"Name": "Scout"},
    "Species": {
        "Name": "Furry",
        "SelectedSkills": ["Brawl"],
        "SkillModifiers": {"SkillModifier": {"Key": "SURV", "RankStart": "1"}},
        "OptionChoices": {"Options": {"Key": "WOOKABRAGE", "Name": "Rage"}},
    },
    "CareerRanks": ["Brawl", "Piloting (Space)"],
    "Skills": [
        {"Key": "BRAWL", "skill": "Brawl", "characteristic": "Brawn", "value": 1},
        {"Key": "COOL", "skill": "Cool", "characteristic": "Presence"},
    ],
    "BoughtTalents": [
        {"key": "POINTBL", "data": {"Name": "Point Blank", "Description": "Close."}, "count": 2},
        {"key": "DODGE", "data": {"Name": "Dodge"}, "count": 0},
    ],
    "Weapons": [
        {
            "Name": "Pistol",
            "SkillKey": "RANGLT",
            "Damage": "6",
            "Crit": "3",
            "RangeValue": "wrMedium",
            "Qualities": [
                {"Key": "STUNSETTING"},
                {"Key": "PIERCE", "Count": "1"},
                {"Key": "PIERCE", "Count": "1", "FromAttachment": True},
                {"Key": "REMQUALSTUNSETTING", "FromAttachment": True},
                {"Key": "PRICEHALF", "FromAttachment": True},
            ],
        },
        *[{"Name": "Bomb", "Damage": 8, "Qualities": {"Key": "BLAST"}, "Quantity": 2}] * 2,
        {"Name": "Unarmed", "SkillKey": "BRAWL", "DamageAdd": 0, "Crit": 5},
    ],
}

FFG_BOOK = """VÉK’S WARDEN [NEMESIS]
Wardens keep the peace on the lower docks with a presence
that 12 years of brawn have earned.
3 4 2 5 1 2
BRAWN AGILITY INTELLECT CUNNING WILLPOWER PRESENCE
SOAK VALUE W. THRESHOLD S. THRESHOLD M/R DEFENSE
5 15 13 1 | 0
Skills: Melee 2, Ranged
(Heavy) 3, Knowledge (Underworld) 1.
Talents: Adversary 1 (upgrade the difficulty of attacks on it, once), Point
Blank 2 (more damage when it is close).
Abilities: Silhouette 2, Whistle (calls 2 guards; they come at once).
Equipment: Carbine (Ranged [Heavy]; Damage 9; Critical 3; Range
[Medium]; Stun setting, Auto-
fire), 2 flash grenades (Ranged [Light]; Damage 8; Critical –; Range [Short];
Limited Ammo 1) or hook (Melee; Damage +2; Critical 4; Range [Engaged]),
mail (+2 soak, Cortosis), comlink.
"""

FFG_CRAFT = """KT-4 ORE BARGE
Slow, and built to last.
Silhouette 5, Speed 1, Handling –2
Def: Fore/Port/Starboard/Aft 2 / - / - / 1
Armor 4, HT Threshold 41, SS Threshold 19
Hull Type/Class: Freighter/KT-4.
Price/Rarity: 90,000 credits/4.
Weapons: Turret-mounted cutter (Fire Arc Forward, Port, and Starboard; Damage 5; Critical 4;
Range [Close]; Linked 1).
Deck gun (Fire Arc All; Damage 12; Critical 3; Range [Long]; Personal scale).
Additional Rules: Massive 1 (criticals on it cost more).
"""

D6_SHORT = (
    "Vék’s Bouncer: All stats are 3D except: Dexterity 2D+1, melee combat: club 4D+2,\n"
    "brawling 5D. Move: 9. Club (STR+1D+1), padded vest (+1D physical, +1 energy, –1D to\n"
    "Dexterity), stun pistol (3D+2), scanner (+1D to search), rope.\n"
)

D6_LONG = """MARSH LURKER
Type: Ambush hunter DEXTERITY 2D
Dodge 3D, tongue lashing 4D+1 PERCEPTION 3D+1
STRENGTH 5D+2
Special Abilities:
Bite: Does Strength+2 damage. It holds on for 1D rounds.
Armor: +1D against physical attacks
Tail: STR+1D
Camouflage: +2D to sneak in reeds.
Move: 14 (swimming)
Scale: Speeder
Capsule: Locals hunt it with spears (STR+2D).
"""

D6_CRAFT = """## Picket Boat

Craft: Dunmar P-2 Type: Patrol craft
Scale: Capital
Skill: Capital ship piloting: P-2
Crew Skill: Capital ship shields 4D Maneuverability: 1D+1
Space: 5
Hull: 3D+2
Shields: None
Weapons:
2 Ion Cannons
(fire-linked)
Fire Arc: Turret
Skill: Capital ship gunnery Fire Control: 2D
Space Range: 1-4/9/20 Damage: 3D+1
[page 12]
Missile Rack
Scale: Starfighter
Skill: Missile weapons: rack
Damage: 7D
"""
