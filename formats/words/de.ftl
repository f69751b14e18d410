### The game's own words in German. Translated by a language model, and not checked by a native speaker.

## The language's name, in that language

language-name = Deutsch

## Menus

continue = Fortsetzen
new-game = Neues Spiel
load-game = Spiel laden
save-game = Spiel speichern
options = Optionen
credits = Mitwirkende
quit = Beenden
back = Zurück
yes = Ja
no = Nein
ok = OK
loading = Wird geladen
hint-select = Auswählen
hint-move = Blättern
hint-change = Ändern
hint-clear = Leeren
hint-skip = Überspringen
hint-pause = Pause
hint-left-right = Links / Rechts

## Starting, pausing and ending

difficulty = Schwierigkeit
easy = Leicht
easy-note = Für die Geschichte und die Aussicht.
normal = Normal
normal-note = Das Spiel, wie es gedacht ist.
hard = Schwer
hard-note = Für alle, die sich im Kampf auskennen.
new-game-warning = Das ersetzt deinen Kontrollpunkt. Deine anderen Spielstände bleiben erhalten.
briefing = Einsatzbesprechung
begin = Los
paused = Pausiert
resume = Weiterspielen
restart-level = Level neu starten
restart-question = Level neu starten?
restart-warning = Deine Spielstände bleiben erhalten.
quit-to-title = Zum Hauptmenü
quit-question = Zum Hauptmenü?
quit-warning = Alles seit dem letzten Speichern geht verloren.
download-replay = Replay herunterladen
download-replay-note = Eine Aufzeichnung dieses Versuchs, die du dem Entwicklerteam schicken kannst.
you-died = Du bist gestorben
you-failed = Gescheitert
try-again = Erneut versuchen
try-again-note = Ab Minute { $time } des Levels.
level-complete = Level geschafft
summary-time = Zeit
summary-enemies = Gegner
summary-secrets = Geheimnisse
summary-accuracy = Trefferquote
summary-head-shots = Kopftreffer
summary-damage = Erlittener Schaden
the-end = Ende

## Only when playing in the editor

back-to-editor = Zurück zum Editor
look-back = Zurückblicken
look-back-note = Diesen Durchlauf auf der Zeitleiste ansehen.
play-again = Noch einmal spielen

## Saved games

checkpoint = Kontrollpunkt
quick-save = Schnellspeichern
quick-load = Schnellladen
slot = Platz { $number }
slot-empty = Leer
slot-damaged = Nicht ladbar: beschädigt
slot-newer = Nicht ladbar: stammt aus einer neueren Version des Spiels
after-level = Nach { $level }
no-saves = Es gibt noch keine Spielstände.
no-quick-save = Noch kein Schnellspeicherstand
replace-question = Spielstand ersetzen?
replace-warning = Der dort gespeicherte Spielstand geht verloren.
game-saved = Spiel gespeichert
just-now = Gerade eben
minutes-ago =
    { $count ->
        [one] Vor { $count } Minute
       *[other] Vor { $count } Minuten
    }
hours-ago =
    { $count ->
        [one] Vor { $count } Stunde
       *[other] Vor { $count } Stunden
    }
days-ago =
    { $count ->
        [one] Vor { $count } Tag
       *[other] Vor { $count } Tagen
    }
updated = Das Spiel wurde aktualisiert
updated-text = Die Stelle, an der gespeichert wurde, gibt es nicht mehr. Das Level beginnt deshalb neu. Du behältst alles, was du mitgebracht hast.

## Options

language = Sprache
on = An
off = Aus
mouse-sensitivity = Mausempfindlichkeit
pad-sensitivity = Controller-Empfindlichkeit
invert-look = Blick umkehren
invert-look-note = Maus oder Stick nach vorn schieben, um nach unten zu sehen.
master-volume = Gesamtlautstärke
music-volume = Musiklautstärke
effects-volume = Effektlautstärke
field-of-view = Sichtfeld
camera-motion = Kamerabewegung
camera-motion-note = Das Bild wippt bei jedem Schritt und bebt bei Explosionen.
quality = Qualität
quality-note = Niedrig spart Pixel, Hoch bringt Schatten, Höchste glättet Kanten. Automatisch hält das Spiel flüssig.
quality-automatic = Automatisch
quality-low = Niedrig
quality-medium = Mittel
quality-high = Hoch
quality-highest = Höchste
text-size = Textgröße
full-screen = Vollbild
full-screen-note = Auch mit F11 umschaltbar.
frame-limit = Bildratenlimit
frame-limit-note = Die höchste Zahl an Bildern pro Sekunde. Weniger hält einen Laptop kühl und leise.
frame-limit-none = Keines
vsync = Vertikale Synchronisation
vsync-note = Wirkt nach einem Neustart.

## Controls

controls = Steuerung
controls-note = Tasten und Knöpfe festlegen.
controls-columns = Zwei Tasten oder Maustasten, dann der Controller.
press-key = Taste drücken…
press-button = Knopf drücken…
press-cancel = Esc oder Start bricht ab.
control-taken = { $control } gilt nicht mehr für { $action }
reset-all = Alles zurücksetzen
reset-question = Steuerung zurücksetzen?
reset-warning = Jede Aktion bekommt wieder ihre üblichen Tasten und Knöpfe.
action-forward = Vorwärts
action-backward = Rückwärts
action-step-left = Schritt nach links
action-step-right = Schritt nach rechts
action-run = Rennen
action-jump = Springen
action-crouch = Ducken
action-fire = Schießen
action-second-fire = Zweitfeuer
action-reload = Nachladen
action-use = Benutzen
action-ability = Fähigkeit
action-torch = Taschenlampe
action-next-weapon = Nächste Waffe
action-previous-weapon = Vorherige Waffe
action-turn-left = Nach links drehen
action-turn-right = Nach rechts drehen
action-look-up = Nach oben sehen
action-look-down = Nach unten sehen
action-weapon = Waffe { $number }
action-keypad-zero = 0 am Zahlenschloss
key-space = Leertaste
key-enter = Eingabe
key-escape = Esc
key-shift = Umschalt
key-ctrl = Strg
key-delete = Entf
key-page-up = Bild auf
key-page-down = Bild ab
up = Oben
down = Unten
left = Links
right = Rechts
mouse-left = Linksklick
mouse-right = Rechtsklick
mouse-middle = Mittelklick
mouse-button = Maustaste { $number }
wheel-up = Mausrad hoch
wheel-down = Mausrad runter
pad-left-bumper = Linke Schultertaste
pad-right-bumper = Rechte Schultertaste
pad-left-trigger = Linker Trigger
pad-right-trigger = Rechter Trigger
pad-left-stick-press = Linken Stick drücken
pad-right-stick-press = Rechten Stick drücken
pad-dpad = Steuerkreuz { $direction }
pad-left-stick = Linker Stick { $direction }
pad-right-stick = Rechter Stick { $direction }

## During play

entering = Du betrittst
new-objective = Neues Ziel
objective-complete = Ziel erreicht
secret-found = Geheimnis entdeckt
prompt-open = Öffnen
prompt-close = Schließen
prompt-read = Lesen
prompt-locked = Verschlossen: { $key } nötig
no-ammunition = Keine Munition
air = Luft
score = Punkte
metres = { $count } m
north = N
east = O
south = S
west = W

## Credits

credits-assets = Grafik und Ton
credits-files =
    { $count ->
        [one] { $count } Datei
       *[other] { $count } Dateien
    }
credits-engine = Erstellt mit
credits-libraries = Bibliotheken und Schriften
credits-notices = Urheber und Lizenzen stehen in { $file }, neben dem Spiel.
credits-thanks = Danke fürs Spielen

## When something goes wrong

not-loaded = Nicht geladen
not-saved = Nicht gespeichert
options-not-read = Optionen nicht gelesen
options-not-saved = Optionen nicht gespeichert
not-started = Das Spiel kann nicht starten
stopped = Das Spiel wurde beendet
internal-error = Ein interner Fehler ist aufgetreten. Deine Spielstände sind sicher.
context-lost = Der Grafiktreiber zeichnet das Spiel nicht mehr. Ein Treiber-Update kann helfen. Deine Spielstände sind sicher.
fault = Etwas ist schiefgegangen
fault-text = In einem Teil des Spiels ist ein interner Fehler aufgetreten. Du kannst weiterspielen, solltest aber speichern und das Spiel neu starten.
not-drawn = Grafikproblem
not-drawn-text = Der Grafiktreiber kann dieses Level nicht vollständig zeichnen. Ein Treiber-Update kann helfen.
send-log = Um das zu melden, schicke dem Entwicklerteam diese Datei:

## Only in a browser

reload-page = Seite neu laden
click-for-mouse = Klicke, um dich mit der Maus umzusehen
no-webgl = Dieser Browser kann es nicht zeichnen, weil WebGL 2 fehlt oder abgeschaltet ist. Schalte in den Einstellungen die Hardwarebeschleunigung ein oder versuche einen anderen Browser.
needs-javascript = Dieses Spiel braucht JavaScript, das in diesem Browser abgeschaltet ist.
needs-server = Ein Browser kann dieses Spiel nicht direkt aus einem Ordner starten. Es muss auf einer Website liegen.
download-failed = Ein Teil des Spiels konnte nicht heruntergeladen werden. Prüfe deine Verbindung und versuche es erneut, oder lade die Seite neu. Deine Spielstände sind sicher.
no-storage = Spielstände bleiben nicht erhalten
storage-blocked = Dieser Browser lässt das Spiel nichts speichern. Was du speicherst, bleibt nur, bis du diese Seite schließt. Erlaube dieser Website, Daten zu speichern, um es zu behalten.
storage-full = Der Speicher des Browsers ist voll. Das hier bleibt deshalb nur, bis du die Seite schließt. Deine früheren Spielstände sind sicher. Schaffe Platz und speichere erneut.
