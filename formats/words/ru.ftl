### The game's own words in Russian. Translated by a language model, and not checked by a native speaker.

## The language's name, in that language

language-name = Русский

## Menus

continue = Продолжить
new-game = Новая игра
load-game = Загрузить игру
save-game = Сохранить игру
options = Настройки
credits = Авторы
quit = Выход
back = Назад
yes = Да
no = Нет
ok = ОК
loading = Загрузка
hint-select = Выбрать
hint-move = Листать
hint-change = Изменить
hint-clear = Очистить
hint-skip = Пропустить
hint-pause = Пауза
hint-left-right = Влево / Вправо

## Starting, pausing and ending

difficulty = Сложность
easy = Легко
easy-note = Ради сюжета и видов.
normal = Нормально
normal-note = Игра такой, какой она задумана.
hard = Трудно
hard-note = Для тех, кто знает толк в бою.
new-game-warning = Контрольная точка будет заменена. Остальные сохранения останутся.
briefing = Инструктаж
begin = Начать
paused = Пауза
resume = Вернуться в игру
restart-level = Начать уровень заново
restart-question = Начать уровень заново?
restart-warning = Сохранения останутся.
quit-to-title = В главное меню
quit-question = Выйти в главное меню?
quit-warning = Всё, что сделано после последнего сохранения, будет потеряно.
download-replay = Скачать повтор
download-replay-note = Запись этой попытки, которую можно отправить авторам игры.
you-died = Вы погибли
you-failed = Провал
try-again = Ещё раз
try-again-note = С отметки { $time } на уровне.
level-complete = Уровень пройден
summary-time = Время
summary-enemies = Враги
summary-secrets = Тайники
summary-accuracy = Точность
summary-head-shots = В голову
summary-damage = Получено урона
the-end = Конец

## Only when playing in the editor

back-to-editor = В редактор
look-back = Пересмотреть
look-back-note = Просмотреть эту попытку на шкале времени.
play-again = Сыграть снова

## Saved games

checkpoint = Контрольная точка
quick-save = Быстрое сохранение
quick-load = Быстрая загрузка
slot = Ячейка { $number }
slot-empty = Пусто
slot-damaged = Нельзя загрузить: файл повреждён
slot-newer = Нельзя загрузить: создано в более новой версии игры
after-level = После уровня «{ $level }»
no-saves = Сохранений пока нет.
no-quick-save = Быстрого сохранения пока нет
replace-question = Заменить это сохранение?
replace-warning = Прежнее сохранение будет потеряно.
game-saved = Игра сохранена
just-now = Только что
minutes-ago =
    { $count ->
        [one] { $count } минуту назад
        [few] { $count } минуты назад
       *[other] { $count } минут назад
    }
hours-ago =
    { $count ->
        [one] { $count } час назад
        [few] { $count } часа назад
       *[other] { $count } часов назад
    }
days-ago =
    { $count ->
        [one] { $count } день назад
        [few] { $count } дня назад
       *[other] { $count } дней назад
    }
updated = Игра обновилась
updated-text = Места, где игра была сохранена, больше нет, поэтому уровень начнётся заново. Всё, с чем вы на него пришли, останется.

## Options

language = Язык
on = Вкл.
off = Выкл.
mouse-sensitivity = Чувствительность мыши
pad-sensitivity = Чувствительность геймпада
invert-look = Инверсия обзора
invert-look-note = Движение мыши или стика вперёд опускает взгляд.
master-volume = Общая громкость
music-volume = Громкость музыки
effects-volume = Громкость эффектов
field-of-view = Поле зрения
camera-motion = Покачивание камеры
camera-motion-note = Камера качается при ходьбе и дрожит от взрывов.
quality = Качество
quality-note = Низкое: меньше пикселей. Высокое: тени. Наивысшее: сглаживание. Авто сохраняет плавность игры.
quality-automatic = Авто
quality-low = Низкое
quality-medium = Среднее
quality-high = Высокое
quality-highest = Наивысшее
text-size = Размер текста
full-screen = Полный экран
full-screen-note = Также переключается клавишей F11.
frame-limit = Предел кадров
frame-limit-note = Наибольшее число кадров в секунду. Чем меньше, тем холоднее и тише ноутбук.
frame-limit-none = Нет
vsync = Вертикальная синхронизация
vsync-note = Действует после перезапуска.

## Controls

controls = Управление
controls-note = Выберите клавиши и кнопки.
controls-columns = Две клавиши или кнопки мыши, затем геймпад.
press-key = Нажмите клавишу…
press-button = Нажмите кнопку…
press-cancel = Esc или Start отменяет.
control-taken = { $control }: снято с действия «{ $action }»
reset-all = Сбросить всё
reset-question = Сбросить управление?
reset-warning = Все действия вернутся к обычным клавишам и кнопкам.
action-forward = Вперёд
action-backward = Назад
action-step-left = Шаг влево
action-step-right = Шаг вправо
action-run = Бег
action-jump = Прыжок
action-crouch = Присесть
action-fire = Огонь
action-second-fire = Второй режим огня
action-reload = Перезарядка
action-use = Использовать
action-ability = Способность
action-torch = Фонарик
action-next-weapon = Следующее оружие
action-previous-weapon = Предыдущее оружие
action-turn-left = Поворот влево
action-turn-right = Поворот вправо
action-look-up = Взгляд вверх
action-look-down = Взгляд вниз
action-weapon = Оружие { $number }
action-keypad-zero = 0 на кодовом замке
key-space = Пробел
key-enter = Enter
key-escape = Esc
key-shift = Shift
key-ctrl = Ctrl
key-delete = Delete
key-page-up = Page Up
key-page-down = Page Down
up = Вверх
down = Вниз
left = Влево
right = Вправо
mouse-left = Левая кнопка
mouse-right = Правая кнопка
mouse-middle = Средняя кнопка
mouse-button = Мышь { $number }
wheel-up = Колесо вверх
wheel-down = Колесо вниз
pad-left-bumper = Левый бампер
pad-right-bumper = Правый бампер
pad-left-trigger = Левый курок
pad-right-trigger = Правый курок
pad-left-stick-press = Нажатие левого стика
pad-right-stick-press = Нажатие правого стика
pad-dpad = Крестовина { $direction }
pad-left-stick = Левый стик { $direction }
pad-right-stick = Правый стик { $direction }

## During play

entering = Вы входите
new-objective = Новая цель
objective-complete = Цель выполнена
secret-found = Найден тайник
prompt-open = Открыть
prompt-close = Закрыть
prompt-read = Прочитать
prompt-locked = Заперто. Нужно: { $key }
no-ammunition = Нет боеприпасов
air = Воздух
score = Очки
metres = { $count } м
north = С
east = В
south = Ю
west = З

## Credits

credits-assets = Графика и звук
credits-files =
    { $count ->
        [one] { $count } файл
        [few] { $count } файла
       *[other] { $count } файлов
    }
credits-engine = Сделано в
credits-libraries = Библиотеки и шрифты
credits-notices = Их авторы и лицензии указаны в файле { $file } рядом с игрой.
credits-thanks = Спасибо за игру

## When something goes wrong

not-loaded = Не загружено
not-saved = Не сохранено
options-not-read = Настройки не прочитаны
options-not-saved = Настройки не сохранены
not-started = Игра не запускается
stopped = Игра остановилась
internal-error = Произошла внутренняя ошибка. Сохранения в порядке.
context-lost = Видеодрайвер перестал выводить изображение. Может помочь его обновление. Сохранения в порядке.
fault = Что-то пошло не так
fault-text = В одной из частей игры произошла внутренняя ошибка. Можно играть дальше, но лучше сохраниться и перезапустить игру.
not-drawn = Проблема с графикой
not-drawn-text = Видеодрайвер не может отрисовать этот уровень целиком. Может помочь его обновление.
send-log = Чтобы сообщить об этом, отправьте авторам игры этот файл:

## Only in a browser

reload-page = Обновить страницу
click-for-mouse = Щёлкните, чтобы осматриваться мышью
no-webgl = Этот браузер не может показать игру: WebGL 2 отсутствует или выключен. Включите аппаратное ускорение в настройках или попробуйте другой браузер.
needs-javascript = Этой игре нужен JavaScript, а в этом браузере он выключен.
needs-server = Браузер не может запустить эту игру прямо из папки. Её нужно разместить на сайте.
download-failed = Не удалось скачать часть игры. Проверьте соединение и повторите попытку или обновите страницу. Сохранения в порядке.
no-storage = Сохранения не останутся
storage-blocked = Этот браузер не даёт игре ничего хранить. Сохранения останутся только до закрытия страницы. Чтобы их не терять, разрешите сайту хранить данные.
storage-full = Хранилище браузера заполнено, поэтому это сохранится только до закрытия страницы. Прежние сохранения в порядке. Освободите место и сохранитесь снова.
