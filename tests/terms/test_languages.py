"""What is particular to each language, from raw text to headwords."""

import pytest

from termloom.tagger.terms import describe
from termloom.tagger.terms.genders import guess_gender, read_genders, save_genders
from tests.terms.corpora import Corpus, tagged

IRISH_TABLE_1 = {
    "dia": [
        "Is dia é.", "Creideann sí i ndia.", "Thug sé buíochas do dhia.", "Seo teampall an dé.",
        "Seo teampall a dhé.", "Seo teampall ár ndé.", "Tá na déithe láidir.", "Thug sé bia do dhéithe.",
        "Creideann siad i ndéithe.",
    ],
    "ollscoil": [
        "Is ollscoil í.", "Chuaigh sí go hollscoil.", "Seo ár n-ollscoil.", "Seo an t-ollscoil.",
        "Fuair sé céim ollscoile.", "Seo foireann na hollscoile.", "Seo foireann ár n-ollscoile.",
        "Seo foireann an t-ollscoile.", "Tá ollscoileanna anseo.", "Tá na hollscoileanna dúnta.",
        "Seo obair na n-ollscoileanna.", "Seo na t-ollscoileanna.",
    ],
}  # fmt: skip


@pytest.mark.parametrize("headword", IRISH_TABLE_1)
def test_irish_forms_reach_their_lemma(headword):
    forms = Corpus("ga", "\n".join(IRISH_TABLE_1[headword])).forms(headword)
    assert len(forms) == len(IRISH_TABLE_1[headword])


def test_irish_verb_is_not_taken_for_blood():
    corpus = Corpus("ga", "An bhfuil tú go maith? Deir sé go bhfuil fuil ar an urlár. Tá iarann san fhuil.")
    assert corpus.forms("fuil") == {"fuil": 1, "fhuil": 1}


def test_irish_adverbials_yield_no_term():
    assert Corpus("ga", "Bíonn níos mó ann i gcónaí.").headwords == []


@pytest.mark.parametrize(
    ("code", "text", "headword"),
    [
        ("eu", "Sistema eragileari buruz ari gara.", "sistema eragile"),
        ("eu", "RAM memoria handia du.", "RAM memoria"),
        ("eu", "Hizkuntzen arteko aldea handia da.", "hizkuntza"),
        ("eu", "Datuak ezabatzea erraza da.", "ezabatze"),
        ("ga", "Tá na cláir bheaga anseo.", "clár beag"),
        ("ga", "Seo dath na bróige móire.", "bróg mhór"),
        ("ga", "Tá sé ar an mbord mhór.", "bord mór"),
        ("ga", "Chuaigh siad go hÉirinn.", "Éire"),
        ("sr", "Ovaj prozor nije aktivan prozor.", "aktivni prozor"),
        ("sr", "Govore o radnom mestu.", "radno mesto"),
        ("sr", "Govore o trećem licu i o domaćem tržištu.", "domaće tržište"),
        ("sr", "Ради се о локалној рачунарској мрежи.", "локална рачунарска мрежа"),
        ("sr", "Отворили смо PDF датотеку у новом прозору.", "PDF датотека"),
        ("en", "The analyses of these series were hard.", "analysis"),
        ("en", "She lives in the United States today.", "United States"),
        ("en", "We replaced both CPUs today.", "CPU"),
        ("fr", "Les machines synchrones tournent.", "machine synchrone"),
        ("fr", "Ils vendent des systèmes de stockage d'énergie.", "système de stockage d'énergie"),
        ("es", "Las aplicaciones móviles son útiles.", "aplicación móvil"),
        ("nl", "De hydraulische systemen werken.", "hydraulisch systeem"),
    ],
)
def test_headword_is_generated(code, text, headword):
    assert headword in Corpus(code, text).headwords


FEMININE_PLURAL, GENITIVE = "NOUN|Gender=Fem|Number=Plur", "NOUN|Case=Gen|Number=Sing"


@pytest.mark.parametrize(
    ("code", "text", "headword"),
    [
        ("eu", "erribosometan/erribosom/NOUN", "erribosoma"),
        ("eu", "garrantzia/garrantzi/NOUN", "garrantzi"),
        ("eu", "firewallaren/firewalla/NOUN", "firewall"),
        ("eu", "routerraren/routerra/NOUN", "router"),
        ("eu", "ezkerra/ezker/NOUN", "ezker"),
        ("ga", f"feirmeacha/feirm/{FEMININE_PLURAL} gaoithe/gaoth/{GENITIVE}", "feirm ghaoithe"),
        ("ga", f"tástálacha/tástáil/{FEMININE_PLURAL} gaoithe/gaoth/{GENITIVE}", "tástáil gaoithe"),
        ("ga", f"scoileanna/scoil/{FEMININE_PLURAL} samhraidh/samhradh/{GENITIVE}", "scoil samhraidh"),
        ("ga", "hoibrithe/oibriú/NOUN|Number=Plur", "oibrí"),
        ("ga", "astaíochtaí/astaíochta/NOUN", "astaíocht"),
        ("sr", "solarnih/solaran/ADJ panela/panel/NOUN|Gender=Fem", "solarni panel"),
        ("sr", "teškim/težak/ADJ bolestima/bolest/NOUN|Gender=Fem", "teška bolest"),
        ("sr", "istražnim/istražni/ADJ sudijom/sudija/NOUN|Gender=Fem", "istražni sudija"),
        ("sr", "šećerne/šećerni/ADJ repe/rep/NOUN|Gender=Fem", "šećerna repa"),
        ("sr", "savestan//ADJ držalac//NOUN", "savesni držalac"),
        ("sr", "nizak//ADJ napon//NOUN", "niski napon"),
        ("en", "menus/menu/NOUN", "menu"),
        ("en", "thrombus/thrombu/NOUN", "thrombus"),
    ],
)
def test_one_oblique_form_gives_the_headword_despite_the_tagger(code, text, headword):
    assert headword in Corpus(code, tagged(text)).headwords


@pytest.mark.parametrize(
    ("code", "text", "headword", "forms"),
    [
        (
            "eu",
            "Hau datu-basea da. Hori datu-basea da. Hau datu basean dago. Datu-baseak ditugu.",
            "datu-base",
            3,
        ),
        (
            "en",
            "The wind farm grew. A wind-farm is big. Two wind farms and a windfarm closed.",
            "wind farm",
            4,
        ),
        ("en", "The tumour grew. The tumours shrank. A tumor was found.", "tumour", 3),
        ("sr", "Ovo je radno mesto. To je radno mesto. Govore o radnom mjestu.", "radno mesto", 2),
        ("sr", "Ovo je reč. To je reč. To je riječ.", "reč", 2),
        ("ga", "Tá an fhuinneog mhór anseo. Dún na fuinneoga móra.", "fuinneog mhór", 2),
    ],
)
def test_variants_are_one_candidate(code, text, headword, forms):
    assert len(Corpus(code, text).forms(headword)) == forms


def test_serbian_scripts_are_one_candidate_in_the_main_script():
    cyrillic, latin = "Радимо са базом података. ", "Radimo sa bazama podataka i tabelom. "
    both = {"базом података", "bazama podataka"}
    assert set(Corpus("sr", cyrillic, latin * 3).forms("baza podataka")) == both
    corpus = Corpus("sr", cyrillic * 3 + "Покрените програм Writer.", latin)
    assert set(corpus.forms("база података")) == both
    assert {"табела", "Writer"} <= set(corpus.headwords)


def test_the_corpus_mends_a_lemma_that_is_no_word():
    tokens = tagged("fasciklu/fascikl/NOUN", "fascikla/fascikla/NOUN", "fascikle/fascikla/NOUN")
    assert Corpus("sr", tokens).headwords == ["fascikla"]


def test_describe_gives_the_heads_part_of_speech_and_gender():
    corpus = Corpus("fr", "Les vitesses de rotation augmentent. Elles sont rapides.")
    found = [
        describe(corpus.tokens, corpus.candidates, corpus.language, corpus.headwords.index(headword))
        for headword in ("vitesse de rotation", "rapide")
    ]
    assert found == [("NOUN", "Fem"), ("ADJ", None)]


def test_genders_are_rules_and_exceptions(tmp_path):
    nouns = {"bróg": "Fem", "fuinneog": "Fem", "spúnóg": "Fem", "dallamullóg": "Masc"}
    nouns |= dict.fromkeys(["bord", "clár", "fear", "bád"], "Masc")
    save_genders([(lemma, f"NOUN|Gender={gender}") for lemma, gender in nouns.items()], tmp_path)
    rules = read_genders(tmp_path)
    assert {lemma: guess_gender(rules, lemma) for lemma in nouns} == nouns
    assert guess_gender(rules, "bileog") == "Fem"
    assert len(rules) == 3
