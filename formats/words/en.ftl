### The game's own words in English.

## The language's name, in that language

language-name = English

## Menus

continue = Continue
new-game = New game
load-game = Load game
save-game = Save game
options = Options
credits = Credits
quit = Quit
back = Back
yes = Yes
no = No
ok = OK
loading = Loading
hint-select = Select
hint-move = Move
hint-change = Change
hint-clear = Clear
hint-skip = Skip
hint-pause = Pause
hint-left-right = Left / Right

## Starting, pausing and ending

difficulty = Difficulty
easy = Easy
easy-note = For the story and the view.
normal = Normal
normal-note = The game as it was meant to be played.
hard = Hard
hard-note = For those who know their way round a fight.
new-game-warning = This replaces your checkpoint. Your other saves are kept.
briefing = Briefing
begin = Begin
paused = Paused
resume = Resume
restart-level = Restart level
restart-question = Restart the level?
restart-warning = Your saved games are kept.
quit-to-title = Quit to title
quit-question = Quit to the title?
quit-warning = All that you have done since the game was last saved will be lost.
download-replay = Download replay
download-replay-note = A recording of this attempt, to send to the game's makers.
you-died = You died
you-failed = You failed
try-again = Try again
try-again-note = From { $time } into the level.
level-complete = Level complete
summary-time = Time
summary-enemies = Enemies
summary-secrets = Secrets
summary-accuracy = Accuracy
summary-head-shots = Head shots
summary-damage = Damage taken
the-end = The end

## Only when playing in the editor

back-to-editor = Back to the editor
look-back = Look back
look-back-note = Go through this run on the timeline.
play-again = Play again

## Saved games

checkpoint = Checkpoint
quick-save = Quick save
quick-load = Quick load
slot = Slot { $number }
slot-empty = Empty
slot-damaged = Can't be loaded: it is damaged
slot-newer = Can't be loaded: it was saved by a newer version of the game
after-level = After { $level }
no-saves = There are no saved games yet.
no-quick-save = There is no quick save yet
replace-question = Replace this save?
replace-warning = The game that is saved there will be lost.
game-saved = Game saved
just-now = Just now
minutes-ago =
    { $count ->
        [one] { $count } minute ago
       *[other] { $count } minutes ago
    }
hours-ago =
    { $count ->
        [one] { $count } hour ago
       *[other] { $count } hours ago
    }
days-ago =
    { $count ->
        [one] { $count } day ago
       *[other] { $count } days ago
    }
updated = The game was updated
updated-text = The place where the game was saved is gone, so the level begins again. You keep all that you carried into it.

## Options

language = Language
on = On
off = Off
mouse-sensitivity = Mouse sensitivity
pad-sensitivity = Pad sensitivity
invert-look = Invert look
invert-look-note = Push the mouse or stick forward to look down.
master-volume = Master volume
music-volume = Music volume
effects-volume = Effects volume
field-of-view = Field of view
camera-motion = Camera motion
camera-motion-note = The view bobs with each step and shakes in a blast.
quality = Quality
quality-note = Low draws fewer pixels, High adds shadows, Highest smooths edges. Automatic keeps the game smooth.
quality-automatic = Automatic
quality-low = Low
quality-medium = Medium
quality-high = High
quality-highest = Highest
text-size = Text size
full-screen = Full screen
full-screen-note = F11 also changes this.
frame-limit = Frame limit
frame-limit-note = The most frames a second. Fewer keep a laptop cool and quiet.
frame-limit-none = None
vsync = Vertical sync
vsync-note = Takes effect after a restart.

## Controls

controls = Controls
controls-note = Choose the keys and buttons.
controls-columns = Two keys or mouse buttons, then the pad.
press-key = Press a key…
press-button = Press a button…
press-cancel = Esc or Start cancels.
control-taken = { $control } was taken from { $action }
reset-all = Reset all
reset-question = Reset the controls?
reset-warning = Every action goes back to its usual keys and buttons.
action-forward = Forward
action-backward = Backward
action-step-left = Step left
action-step-right = Step right
action-run = Run
action-jump = Jump
action-crouch = Crouch
action-fire = Fire
action-second-fire = Second fire
action-reload = Reload
action-use = Use
action-ability = Ability
action-torch = Torch
action-next-weapon = Next weapon
action-previous-weapon = Previous weapon
action-turn-left = Turn left
action-turn-right = Turn right
action-look-up = Look up
action-look-down = Look down
action-weapon = Weapon { $number }
action-keypad-zero = 0 on a keypad
key-space = Space
key-enter = Enter
key-escape = Esc
key-shift = Shift
key-ctrl = Ctrl
key-delete = Delete
key-page-up = Page up
key-page-down = Page down
up = Up
down = Down
left = Left
right = Right
mouse-left = Left click
mouse-right = Right click
mouse-middle = Middle click
mouse-button = Mouse { $number }
wheel-up = Wheel up
wheel-down = Wheel down
pad-left-bumper = Left bumper
pad-right-bumper = Right bumper
pad-left-trigger = Left trigger
pad-right-trigger = Right trigger
pad-left-stick-press = Left stick press
pad-right-stick-press = Right stick press
pad-dpad = D-pad { $direction }
pad-left-stick = Left stick { $direction }
pad-right-stick = Right stick { $direction }

## During play

entering = Entering
new-objective = New objective
objective-complete = Objective complete
secret-found = Secret found
prompt-open = Open
prompt-close = Close
prompt-read = Read
prompt-locked = Locked: needs { $key }
no-ammunition = No ammunition
air = Air
score = Score
metres = { $count } m
north = N
east = E
south = S
west = W

## Credits

credits-assets = Art and sound
credits-files =
    { $count ->
        [one] { $count } file
       *[other] { $count } files
    }
credits-engine = Made with
credits-libraries = Libraries and fonts
credits-notices = Their authors and licences are in { $file }, beside the game.
credits-thanks = Thank you for playing

## When something goes wrong

not-loaded = Not loaded
not-saved = Not saved
options-not-read = Options not read
options-not-saved = Options not saved
not-started = The game can't start
stopped = The game has stopped
internal-error = It hit an internal error. Your saved games are safe.
context-lost = The graphics driver stopped drawing it. Updating the driver may help. Your saved games are safe.
fault = Something went wrong
fault-text = A part of the game hit an internal error. You can play on, but it is best to save and start the game again.
not-drawn = Graphics problem
not-drawn-text = The graphics driver can't draw all of this level. Updating the driver may help.
send-log = To report this, send the game's makers this file:

## Only in a browser

reload-page = Reload the page
click-for-mouse = Click to look around with the mouse
no-webgl = This browser can't draw it, since WebGL 2 is missing or turned off. Turn on hardware acceleration in the browser's settings, or try another browser.
needs-javascript = This game needs JavaScript, which is turned off in this browser.
needs-server = A browser can't play this game straight from a folder. It must be put on a website.
download-failed = A part of the game could not be downloaded. Check your connection and try again, or reload the page. Your saved games are safe.
no-storage = Saves won't last
storage-blocked = This browser doesn't let the game store anything. What you save lasts only until you close this page. To keep it, allow this site to store data.
storage-full = The browser's storage is full, so this lasts only until you close the page. Your earlier saves are safe. Free some space, and save again.
