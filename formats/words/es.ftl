### The game's own words in Spanish. Translated by a language model, and not checked by a native speaker.

## The language's name, in that language

language-name = Español

## Menus

continue = Continuar
new-game = Nueva partida
load-game = Cargar partida
save-game = Guardar partida
options = Opciones
credits = Créditos
quit = Salir
back = Atrás
yes = Sí
no = No
ok = Aceptar
loading = Cargando
hint-select = Elegir
hint-move = Mover
hint-change = Cambiar
hint-clear = Borrar
hint-skip = Saltar
hint-pause = Pausa
hint-left-right = Izq. / Der.

## Starting, pausing and ending

difficulty = Dificultad
easy = Fácil
easy-note = Para disfrutar de la historia y del paisaje.
normal = Normal
normal-note = El juego tal como fue pensado.
hard = Difícil
hard-note = Para quienes saben pelear.
new-game-warning = Esto sustituye tu punto de control. Las demás partidas se conservan.
briefing = Informe
begin = Empezar
paused = En pausa
resume = Reanudar
restart-level = Reiniciar nivel
restart-question = ¿Reiniciar el nivel?
restart-warning = Tus partidas guardadas se conservan.
quit-to-title = Salir al menú
quit-question = ¿Salir al menú?
quit-warning = Se perderá todo lo que has hecho desde que guardaste por última vez.
download-replay = Descargar repetición
download-replay-note = Una grabación de este intento, para enviarla a los autores del juego.
you-died = Has muerto
you-failed = Has fracasado
try-again = Reintentar
try-again-note = Desde el minuto { $time } del nivel.
level-complete = Nivel completado
summary-time = Tiempo
summary-enemies = Enemigos
summary-secrets = Secretos
summary-accuracy = Precisión
summary-head-shots = A la cabeza
summary-damage = Daño recibido
the-end = Fin

## Only when playing in the editor

back-to-editor = Volver al editor
look-back = Repasar
look-back-note = Recorre esta partida en la línea de tiempo.
play-again = Jugar otra vez

## Saved games

checkpoint = Punto de control
quick-save = Guardado rápido
quick-load = Carga rápida
slot = Ranura { $number }
slot-empty = Vacía
slot-damaged = No se puede cargar: está dañada
slot-newer = No se puede cargar: es de una versión más reciente del juego
after-level = Después de { $level }
no-saves = Aún no hay partidas guardadas.
no-quick-save = Aún no hay guardado rápido
replace-question = ¿Sustituir esta partida?
replace-warning = Se perderá la partida guardada ahí.
game-saved = Partida guardada
just-now = Ahora mismo
minutes-ago =
    { $count ->
        [one] Hace { $count } minuto
       *[other] Hace { $count } minutos
    }
hours-ago =
    { $count ->
        [one] Hace { $count } hora
       *[other] Hace { $count } horas
    }
days-ago =
    { $count ->
        [one] Hace { $count } día
       *[other] Hace { $count } días
    }
updated = El juego se ha actualizado
updated-text = El lugar donde guardaste ya no existe, así que el nivel vuelve a empezar. Conservas todo lo que traías.

## Options

language = Idioma
on = Sí
off = No
mouse-sensitivity = Sensibilidad del ratón
pad-sensitivity = Sensibilidad del mando
invert-look = Invertir la vista
invert-look-note = Empuja el ratón o la palanca hacia delante para mirar abajo.
master-volume = Volumen general
music-volume = Volumen de la música
effects-volume = Volumen de los efectos
field-of-view = Campo de visión
camera-motion = Movimiento de cámara
camera-motion-note = La vista se balancea al andar y tiembla con las explosiones.
quality = Calidad
quality-note = Baja dibuja menos píxeles, Alta añade sombras y Máxima suaviza los bordes. Automática mantiene la fluidez.
quality-automatic = Automática
quality-low = Baja
quality-medium = Media
quality-high = Alta
quality-highest = Máxima
text-size = Tamaño del texto
full-screen = Pantalla completa
full-screen-note = También se cambia con F11.
frame-limit = Límite de fotogramas
frame-limit-note = El máximo de fotogramas por segundo. Con menos, un portátil va más fresco y silencioso.
frame-limit-none = Ninguno
vsync = Sincronización vertical
vsync-note = Se aplica al reiniciar.

## Controls

controls = Controles
controls-note = Elige las teclas y los botones.
controls-columns = Dos teclas o botones del ratón, y después el mando.
press-key = Pulsa una tecla…
press-button = Pulsa un botón…
press-cancel = Esc o Start cancela.
control-taken = Se ha quitado { $control } de { $action }
reset-all = Restablecer todo
reset-question = ¿Restablecer los controles?
reset-warning = Cada acción vuelve a sus teclas y botones habituales.
action-forward = Avanzar
action-backward = Retroceder
action-step-left = Paso a la izquierda
action-step-right = Paso a la derecha
action-run = Correr
action-jump = Saltar
action-crouch = Agacharse
action-fire = Disparar
action-second-fire = Disparo secundario
action-reload = Recargar
action-use = Usar
action-ability = Habilidad
action-torch = Linterna
action-next-weapon = Arma siguiente
action-previous-weapon = Arma anterior
action-turn-left = Girar a la izquierda
action-turn-right = Girar a la derecha
action-look-up = Mirar arriba
action-look-down = Mirar abajo
action-weapon = Arma { $number }
action-keypad-zero = 0 en un teclado numérico
key-space = Espacio
key-enter = Intro
key-escape = Esc
key-shift = Mayús
key-ctrl = Ctrl
key-delete = Supr
key-page-up = Re Pág
key-page-down = Av Pág
up = Arriba
down = Abajo
left = Izquierda
right = Derecha
mouse-left = Clic izquierdo
mouse-right = Clic derecho
mouse-middle = Clic central
mouse-button = Ratón { $number }
wheel-up = Rueda arriba
wheel-down = Rueda abajo
pad-left-bumper = Botón superior izq.
pad-right-bumper = Botón superior der.
pad-left-trigger = Gatillo izquierdo
pad-right-trigger = Gatillo derecho
pad-left-stick-press = Pulsar palanca izq.
pad-right-stick-press = Pulsar palanca der.
pad-dpad = Cruceta { $direction }
pad-left-stick = Palanca izq. { $direction }
pad-right-stick = Palanca der. { $direction }

## During play

entering = Llegas a
new-objective = Nuevo objetivo
objective-complete = Objetivo cumplido
secret-found = Secreto descubierto
prompt-open = Abrir
prompt-close = Cerrar
prompt-read = Leer
prompt-locked = Cerrado: necesitas { $key }
no-ammunition = Sin munición
air = Aire
score = Puntuación
metres = { $count } m
north = N
east = E
south = S
west = O

## Credits

credits-assets = Arte y sonido
credits-files =
    { $count ->
        [one] { $count } archivo
       *[other] { $count } archivos
    }
credits-engine = Hecho con
credits-libraries = Bibliotecas y fuentes
credits-notices = Sus autores y licencias están en { $file }, junto al juego.
credits-thanks = Gracias por jugar

## When something goes wrong

not-loaded = No se ha cargado
not-saved = No se ha guardado
options-not-read = No se han leído las opciones
options-not-saved = No se han guardado las opciones
not-started = El juego no puede iniciarse
stopped = El juego se ha detenido
internal-error = Se ha producido un error interno. Tus partidas guardadas están a salvo.
context-lost = El controlador gráfico ha dejado de dibujarlo. Actualizarlo puede ayudar. Tus partidas guardadas están a salvo.
fault = Algo ha fallado
fault-text = Una parte del juego ha sufrido un error interno. Puedes seguir, pero es mejor guardar y reiniciar el juego.
not-drawn = Problema gráfico
not-drawn-text = El controlador gráfico no puede dibujar todo este nivel. Actualizarlo puede ayudar.
send-log = Para informar de esto, envía este archivo a los autores del juego:

## Only in a browser

reload-page = Recargar la página
click-for-mouse = Haz clic para mirar con el ratón
no-webgl = Este navegador no puede dibujarlo porque WebGL 2 falta o está desactivado. Activa la aceleración por hardware en sus ajustes o prueba otro navegador.
needs-javascript = Este juego necesita JavaScript, que está desactivado en este navegador.
needs-server = Un navegador no puede ejecutar este juego desde una carpeta. Hay que subirlo a un sitio web.
download-failed = No se ha podido descargar una parte del juego. Revisa la conexión e inténtalo de nuevo, o recarga la página. Tus partidas guardadas están a salvo.
no-storage = Las partidas no se conservarán
storage-blocked = Este navegador no deja que el juego almacene nada. Lo que guardes solo durará hasta que cierres esta página. Para conservarlo, permite que este sitio almacene datos.
storage-full = El almacenamiento del navegador está lleno, así que esto solo durará hasta que cierres la página. Tus partidas anteriores están a salvo. Libera espacio y vuelve a guardar.
