import json

from engines.ring_doctors.d20.sheets import SCORES


def character(class_name="pugilist", scores=(15, 13, 14, 8, 12, 10), **changes):
    sheet = {"name": "Zoë", "class": class_name, "level": 5, "style": "swarmer"}
    return sheet | dict(zip(SCORES, scores, strict=True)) | changes


CHARACTER_FILE = json.dumps(character(), ensure_ascii=False, indent=2)
