"""Read the numbers out of a sentence, whose wording is free to change."""

import re


def numbers(text):
    return [float(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]
