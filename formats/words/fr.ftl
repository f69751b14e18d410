### The game's own words in French. Translated by a language model, and not checked by a native speaker.

## The language's name, in that language

language-name = Français

## Menus

continue = Continuer
new-game = Nouvelle partie
load-game = Charger une partie
save-game = Sauvegarder
options = Options
credits = Générique
quit = Quitter
back = Retour
yes = Oui
no = Non
ok = OK
loading = Chargement
hint-select = Choisir
hint-move = Parcourir
hint-change = Modifier
hint-clear = Effacer
hint-skip = Passer
hint-pause = Pause
hint-left-right = Gauche / Droite

## Starting, pausing and ending

difficulty = Difficulté
easy = Facile
easy-note = Pour l’histoire et le paysage.
normal = Normal
normal-note = Le jeu tel qu’il a été conçu.
hard = Difficile
hard-note = Pour qui sait se battre.
new-game-warning = Cela remplace votre point de contrôle. Vos autres sauvegardes sont conservées.
briefing = Briefing
begin = Commencer
paused = En pause
resume = Reprendre
restart-level = Recommencer le niveau
restart-question = Recommencer le niveau ?
restart-warning = Vos sauvegardes sont conservées.
quit-to-title = Menu principal
quit-question = Revenir au menu principal ?
quit-warning = Tout ce que vous avez fait depuis la dernière sauvegarde sera perdu.
download-replay = Télécharger le replay
download-replay-note = Un enregistrement de cette tentative, à envoyer aux auteurs du jeu.
you-died = Vous avez péri
you-failed = Échec
try-again = Réessayer
try-again-note = À partir de { $time } dans le niveau.
level-complete = Niveau terminé
summary-time = Temps
summary-enemies = Ennemis
summary-secrets = Secrets
summary-accuracy = Précision
summary-head-shots = Tirs à la tête
summary-damage = Dégâts subis
the-end = Fin

## Only when playing in the editor

back-to-editor = Retour à l’éditeur
look-back = Revoir
look-back-note = Parcourir cette partie sur la chronologie.
play-again = Rejouer

## Saved games

checkpoint = Point de contrôle
quick-save = Sauvegarde rapide
quick-load = Chargement rapide
slot = Emplacement { $number }
slot-empty = Vide
slot-damaged = Chargement impossible : fichier endommagé
slot-newer = Chargement impossible : créé par une version plus récente du jeu
after-level = Après { $level }
no-saves = Il n’y a pas encore de sauvegarde.
no-quick-save = Pas encore de sauvegarde rapide
replace-question = Remplacer cette sauvegarde ?
replace-warning = La partie qui s’y trouve sera perdue.
game-saved = Partie sauvegardée
just-now = À l’instant
minutes-ago =
    { $count ->
        [one] Il y a { $count } minute
       *[other] Il y a { $count } minutes
    }
hours-ago =
    { $count ->
        [one] Il y a { $count } heure
       *[other] Il y a { $count } heures
    }
days-ago =
    { $count ->
        [one] Il y a { $count } jour
       *[other] Il y a { $count } jours
    }
updated = Le jeu a été mis à jour
updated-text = L’endroit de la sauvegarde n’existe plus : le niveau recommence. Vous gardez tout ce que vous aviez en y entrant.

## Options

language = Langue
on = Oui
off = Non
mouse-sensitivity = Sensibilité de la souris
pad-sensitivity = Sensibilité de la manette
invert-look = Inverser la vue
invert-look-note = Poussez la souris ou le stick vers l’avant pour regarder en bas.
master-volume = Volume général
music-volume = Volume de la musique
effects-volume = Volume des effets
field-of-view = Champ de vision
camera-motion = Mouvement de la caméra
camera-motion-note = La vue oscille à chaque pas et tremble lors des explosions.
quality = Qualité
quality-note = Basse réduit les pixels, Haute ajoute les ombres, Maximale lisse les bords. Automatique garde le jeu fluide.
quality-automatic = Automatique
quality-low = Basse
quality-medium = Moyenne
quality-high = Haute
quality-highest = Maximale
text-size = Taille du texte
full-screen = Plein écran
full-screen-note = F11 le change aussi.
frame-limit = Limite d’images
frame-limit-note = Le maximum d’images par seconde. Avec moins, un portable reste frais et silencieux.
frame-limit-none = Aucune
vsync = Synchronisation verticale
vsync-note = Prend effet après un redémarrage.

## Controls

controls = Commandes
controls-note = Choisissez les touches et les boutons.
controls-columns = Deux touches ou boutons de souris, puis la manette.
press-key = Appuyez sur une touche…
press-button = Appuyez sur un bouton…
press-cancel = Échap ou Start annule.
control-taken = { $control } ne sert plus à : { $action }
reset-all = Tout réinitialiser
reset-question = Réinitialiser les commandes ?
reset-warning = Chaque action retrouve ses touches et boutons habituels.
action-forward = Avancer
action-backward = Reculer
action-step-left = Pas à gauche
action-step-right = Pas à droite
action-run = Courir
action-jump = Sauter
action-crouch = S’accroupir
action-fire = Tirer
action-second-fire = Tir secondaire
action-reload = Recharger
action-use = Utiliser
action-ability = Capacité
action-torch = Lampe torche
action-next-weapon = Arme suivante
action-previous-weapon = Arme précédente
action-turn-left = Tourner à gauche
action-turn-right = Tourner à droite
action-look-up = Regarder en haut
action-look-down = Regarder en bas
action-weapon = Arme { $number }
action-keypad-zero = 0 sur un digicode
key-space = Espace
key-enter = Entrée
key-escape = Échap
key-shift = Maj
key-ctrl = Ctrl
key-delete = Suppr
key-page-up = Page préc.
key-page-down = Page suiv.
up = Haut
down = Bas
left = Gauche
right = Droite
mouse-left = Clic gauche
mouse-right = Clic droit
mouse-middle = Clic du milieu
mouse-button = Souris { $number }
wheel-up = Molette haut
wheel-down = Molette bas
pad-left-bumper = Tranche gauche
pad-right-bumper = Tranche droite
pad-left-trigger = Gâchette gauche
pad-right-trigger = Gâchette droite
pad-left-stick-press = Clic stick gauche
pad-right-stick-press = Clic stick droit
pad-dpad = Croix { $direction }
pad-left-stick = Stick gauche { $direction }
pad-right-stick = Stick droit { $direction }

## During play

entering = Vous arrivez à
new-objective = Nouvel objectif
objective-complete = Objectif atteint
secret-found = Secret découvert
prompt-open = Ouvrir
prompt-close = Fermer
prompt-read = Lire
prompt-locked = Verrouillé : il faut { $key }
no-ammunition = Plus de munitions
air = Air
score = Score
metres = { $count } m
north = N
east = E
south = S
west = O

## Credits

credits-assets = Graphismes et son
credits-files =
    { $count ->
        [one] { $count } fichier
       *[other] { $count } fichiers
    }
credits-engine = Réalisé avec
credits-libraries = Bibliothèques et polices
credits-notices = Leurs auteurs et licences figurent dans { $file }, à côté du jeu.
credits-thanks = Merci d’avoir joué

## When something goes wrong

not-loaded = Chargement impossible
not-saved = Sauvegarde impossible
options-not-read = Options illisibles
options-not-saved = Options non enregistrées
not-started = Le jeu ne peut pas démarrer
stopped = Le jeu s’est arrêté
internal-error = Une erreur interne est survenue. Vos sauvegardes sont intactes.
context-lost = Le pilote graphique a cessé de l’afficher. Le mettre à jour peut aider. Vos sauvegardes sont intactes.
fault = Un problème est survenu
fault-text = Une partie du jeu a subi une erreur interne. Vous pouvez continuer, mais mieux vaut sauvegarder et relancer le jeu.
not-drawn = Problème graphique
not-drawn-text = Le pilote graphique ne peut pas afficher tout ce niveau. Le mettre à jour peut aider.
send-log = Pour le signaler, envoyez ce fichier aux auteurs du jeu :

## Only in a browser

reload-page = Recharger la page
click-for-mouse = Cliquez pour regarder avec la souris
no-webgl = Ce navigateur ne peut pas l’afficher : WebGL 2 est absent ou désactivé. Activez l’accélération matérielle dans ses réglages, ou essayez un autre navigateur.
needs-javascript = Ce jeu a besoin de JavaScript, qui est désactivé dans ce navigateur.
needs-server = Un navigateur ne peut pas lancer ce jeu depuis un dossier. Il faut le placer sur un site web.
download-failed = Une partie du jeu n’a pas pu être téléchargée. Vérifiez votre connexion et réessayez, ou rechargez la page. Vos sauvegardes sont intactes.
no-storage = Les sauvegardes ne dureront pas
storage-blocked = Ce navigateur ne laisse rien stocker au jeu. Vos sauvegardes ne dureront que jusqu’à la fermeture de cette page. Pour les garder, autorisez ce site à stocker des données.
storage-full = Le stockage du navigateur est plein : ceci ne durera que jusqu’à la fermeture de la page. Vos sauvegardes précédentes sont intactes. Libérez de l’espace, puis sauvegardez à nouveau.
