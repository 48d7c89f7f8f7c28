"""Small model-written texts, and a quick way to a corpus of them."""

from termloom.corpusbuilder import Source

WIND = """\
A wind turbine converts the energy of the wind into electricity. Modern wind turbines have three rotor blades, and \
each rotor blade is bolted to the hub. The gearbox sits in the nacelle, between the main shaft and the generator.

The power curve of a wind turbine shows its output at each wind speed. When the wind speed is too high, the pitch \
system turns the rotor blades out of the wind. Engineers inspect the gearbox and the pitch system every year.
"""
OFFSHORE = """\
An offshore wind turbine stands on a steel foundation, and a submarine cable carries its power to the shore. \
Offshore wind turbines are larger than those on land, so their rotor blades are moved by ship.

The steel foundation must resist the waves. Divers inspect the submarine cable and the steel foundation after storms.
"""
BASQUE = """\
Sistema eragileak ordenagailuaren memoria kudeatzen du. Sistema eragilearen muinak prozesu guztiak kontrolatzen \
ditu, eta fitxategi sistema disko gogorrean gordetzen da. Erabiltzaileak sistema eragile berria instalatu dezake.

Disko gogorra beteta dagoenean, fitxategi sistemak ezin ditu datu berriak gorde, eta ordenagailua motelago dabil.
"""
GERMAN = """\
Die Windkraftanlage wandelt die Energie des Windes in elektrischen Strom um. Jedes Rotorblatt ist mit der Nabe \
verschraubt, und das Getriebe befindet sich in der Gondel zwischen der Hauptwelle und dem Generator der Anlage.
"""


def sources(**texts):
    return [Source(f"{name}.txt", text.encode()) for name, text in texts.items()]


def terms_of(corpus, **view):
    from termloom.workspace import View

    return [record["term"] for record in corpus.candidates.select(View(**view)).records()]
