"""Language detection, on model-written samples."""

import pytest

from termloom.corpusbuilder import Source, convert_all, languages
from tests.corpusbuilder.files import convert
from tests.samples import BASQUE, GERMAN, WIND

OURS = {
    "en": WIND,
    "eu": BASQUE,
    "es": "El aerogenerador convierte la energía del viento en electricidad, y las palas giran con una velocidad que "
    "puede ser muy alta. Pero los técnicos también revisan el generador cuando hay tormentas en la costa.",
    "fr": "Une éolienne transforme la force du vent en électricité. Les pales sont fixées au moyeu et le générateur "
    "est placé dans la nacelle, qui tourne pour suivre le vent avec une grande précision.",
    "nl": "Een windturbine zet de kracht van het waaien om in stroom. De bladen zijn aan de naaf bevestigd en "
    "worden elk jaar nagekeken, maar bij storm wordt het toestel niet gebruikt.",
    "ga": "Tá trí lann ag an tuirbín gaoithe seo agus bhí sé ag obair go maith inné. Ní raibh an ghaoth láidir, "
    "ach tá an gineadóir atá faoi na lanna ag casadh freisin chun cumhacht a dhéanamh.",
    "sr": "Vetrogenerator je uređaj koji pretvara snagu vetra u struju. Lopatice su pričvršćene za glavčinu koja "
    "može da se okreće, što nije lako kada je vetar slab ili kada duva samo noću.",
}
RELATIVES = {
    "de": GERMAN,
    "gl": "O aeroxerador converte a enerxía do vento en electricidade, e as pas xiran cunha velocidade que pode ser "
    "moi alta. Pero os técnicos tamén revisan o xerador con coidado cando hai treboadas na costa, sen présa.",
    "ca": "El aerogenerador converteix l'energia del vent en electricitat, i les pales giren amb una velocitat que "
    "pot ser molt alta. Però els tècnics també revisen el generador quan es produeixen tempestes a la costa.",
    "af": "Die windturbine sit die krag van die wind in elektrisiteit om. Die lemme is aan die naaf vas en word elke "
    "jaar nagegaan, maar hulle het ook gesê dat een toestel nie tydens storms gebruik word nie.",
    "gd": "Tha trì lannan aig a' chrann-gaoithe seo agus bha e ag obair gu math an-dè. Cha robh a' ghaoth làidir, "
    "ach tha an gineadair a tha fo na lannan a' tionndadh cuideachd gus cumhachd a dhèanamh.",
    "sl": "Vetrna turbina je naprava, ki pretvarja moč vetra v elektriko. Lopatice so pritrjene na pesto, ki se "
    "lahko vrti, kar ni preprosto, kadar je veter šibek ali kadar piha samo ponoči.",
    "mk": "Ветерната турбина е уред кој ја претвора силата на ветерот во струја. Перките се прицврстени за "
    "главината која може да се врти, што не е лесно кога ветерот е слаб или кога дува само ноќе.",
    "zh": "风力发电机把风的能量转换成电能。叶片固定在轮毂上，发电机位于机舱内，工程师每年检查齿轮箱和变桨系统。",
}


@pytest.mark.parametrize("code", OURS)
def test_our_languages_are_told_without_the_identifier(code, monkeypatch):
    monkeypatch.setattr(languages, "_identifier", None)
    assert languages.detect_language(OURS[code]) == (code, True)


@pytest.mark.parametrize("code", RELATIVES)
def test_a_relative_is_not_taken_for_one_of_ours(code):
    assert languages.detect_language(RELATIVES[code], expected="en") == (code, True)


def test_scraps_and_code_are_not_sure():
    texts = [BASQUE, "TODO", "x = f(y);\n" * 50, "12 34"]
    documents = convert_all(Source("a.txt", text.encode()) for text in texts)
    assert [(d.language, d.language_is_sure) for d in documents] == [("eu", True)] + [("eu", False)] * 3


def test_the_text_outvotes_a_template_but_not_the_user():
    page = f'<html lang="es"><p>{BASQUE}'
    assert convert("a.html", page, None).language == "eu"
    assert convert("a.html", page, "ga").language == "ga"
