### The game's own words in Brazilian Portuguese. Translated by a language model, and not checked by a native speaker.

## The language's name, in that language

language-name = Português

## Menus

continue = Continuar
new-game = Novo jogo
load-game = Carregar jogo
save-game = Salvar jogo
options = Opções
credits = Créditos
quit = Sair
back = Voltar
yes = Sim
no = Não
ok = OK
loading = Carregando
hint-select = Selecionar
hint-move = Mover
hint-change = Alterar
hint-clear = Limpar
hint-skip = Pular
hint-pause = Pausar
hint-left-right = Esq. / Dir.

## Starting, pausing and ending

difficulty = Dificuldade
easy = Fácil
easy-note = Para curtir a história e a paisagem.
normal = Normal
normal-note = O jogo como foi pensado.
hard = Difícil
hard-note = Para quem sabe lutar.
new-game-warning = Isto substitui seu ponto de controle. Os outros jogos salvos são mantidos.
briefing = Instruções
begin = Começar
paused = Em pausa
resume = Retomar
restart-level = Reiniciar fase
restart-question = Reiniciar a fase?
restart-warning = Seus jogos salvos são mantidos.
quit-to-title = Sair para o menu
quit-question = Sair para o menu?
quit-warning = Tudo o que você fez desde que salvou pela última vez será perdido.
download-replay = Baixar replay
download-replay-note = Uma gravação desta tentativa, para enviar aos autores do jogo.
you-died = Você morreu
you-failed = Você falhou
try-again = Tentar de novo
try-again-note = A partir de { $time } da fase.
level-complete = Fase concluída
summary-time = Tempo
summary-enemies = Inimigos
summary-secrets = Segredos
summary-accuracy = Precisão
summary-head-shots = Na cabeça
summary-damage = Dano sofrido
the-end = Fim

## Only when playing in the editor

back-to-editor = Voltar ao editor
look-back = Rever
look-back-note = Percorra esta partida na linha do tempo.
play-again = Jogar de novo

## Saved games

checkpoint = Ponto de controle
quick-save = Salvamento rápido
quick-load = Carregamento rápido
slot = Espaço { $number }
slot-empty = Vazio
slot-damaged = Não pode ser carregado: está danificado
slot-newer = Não pode ser carregado: é de uma versão mais nova do jogo
after-level = Depois de { $level }
no-saves = Ainda não há jogos salvos.
no-quick-save = Ainda não há salvamento rápido
replace-question = Substituir este jogo salvo?
replace-warning = O jogo salvo ali será perdido.
game-saved = Jogo salvo
just-now = Agora mesmo
minutes-ago =
    { $count ->
        [one] Há { $count } minuto
       *[other] Há { $count } minutos
    }
hours-ago =
    { $count ->
        [one] Há { $count } hora
       *[other] Há { $count } horas
    }
days-ago =
    { $count ->
        [one] Há { $count } dia
       *[other] Há { $count } dias
    }
updated = O jogo foi atualizado
updated-text = O lugar onde o jogo foi salvo não existe mais, então a fase recomeça. Você mantém tudo o que trouxe para ela.

## Options

language = Idioma
on = Ligado
off = Desligado
mouse-sensitivity = Sensibilidade do mouse
pad-sensitivity = Sensibilidade do controle
invert-look = Inverter a visão
invert-look-note = Empurre o mouse ou o analógico para a frente para olhar para baixo.
master-volume = Volume geral
music-volume = Volume da música
effects-volume = Volume dos efeitos
field-of-view = Campo de visão
camera-motion = Movimento da câmera
camera-motion-note = A visão balança a cada passo e treme com as explosões.
quality = Qualidade
quality-note = Baixa desenha menos pixels, Alta põe sombras e Máxima suaviza as bordas. Automática mantém o jogo fluido.
quality-automatic = Automática
quality-low = Baixa
quality-medium = Média
quality-high = Alta
quality-highest = Máxima
text-size = Tamanho do texto
full-screen = Tela cheia
full-screen-note = F11 também altera isto.
frame-limit = Limite de quadros
frame-limit-note = O máximo de quadros por segundo. Com menos, um notebook fica frio e silencioso.
frame-limit-none = Nenhum
vsync = Sincronização vertical
vsync-note = Vale depois de reiniciar.

## Controls

controls = Controles
controls-note = Escolha as teclas e os botões.
controls-columns = Duas teclas ou botões do mouse, e depois o controle.
press-key = Aperte uma tecla…
press-button = Aperte um botão…
press-cancel = Esc ou Start cancela.
control-taken = { $control } foi retirado de { $action }
reset-all = Redefinir tudo
reset-question = Redefinir os controles?
reset-warning = Cada ação volta às teclas e aos botões padrão.
action-forward = Avançar
action-backward = Recuar
action-step-left = Passo à esquerda
action-step-right = Passo à direita
action-run = Correr
action-jump = Pular
action-crouch = Agachar
action-fire = Atirar
action-second-fire = Tiro secundário
action-reload = Recarregar
action-use = Usar
action-ability = Habilidade
action-torch = Lanterna
action-next-weapon = Próxima arma
action-previous-weapon = Arma anterior
action-turn-left = Virar à esquerda
action-turn-right = Virar à direita
action-look-up = Olhar para cima
action-look-down = Olhar para baixo
action-weapon = Arma { $number }
action-keypad-zero = 0 num teclado numérico
key-space = Espaço
key-enter = Enter
key-escape = Esc
key-shift = Shift
key-ctrl = Ctrl
key-delete = Delete
key-page-up = Page Up
key-page-down = Page Down
up = Cima
down = Baixo
left = Esquerda
right = Direita
mouse-left = Clique esquerdo
mouse-right = Clique direito
mouse-middle = Clique do meio
mouse-button = Mouse { $number }
wheel-up = Roda para cima
wheel-down = Roda para baixo
pad-left-bumper = Botão superior esq.
pad-right-bumper = Botão superior dir.
pad-left-trigger = Gatilho esquerdo
pad-right-trigger = Gatilho direito
pad-left-stick-press = Apertar analógico esq.
pad-right-stick-press = Apertar analógico dir.
pad-dpad = Direcional { $direction }
pad-left-stick = Analógico esq. { $direction }
pad-right-stick = Analógico dir. { $direction }

## During play

entering = Chegando a
new-objective = Novo objetivo
objective-complete = Objetivo concluído
secret-found = Segredo encontrado
prompt-open = Abrir
prompt-close = Fechar
prompt-read = Ler
prompt-locked = Trancado: precisa de { $key }
no-ammunition = Sem munição
air = Ar
score = Pontuação
metres = { $count } m
north = N
east = L
south = S
west = O

## Credits

credits-assets = Arte e som
credits-files =
    { $count ->
        [one] { $count } arquivo
       *[other] { $count } arquivos
    }
credits-engine = Feito com
credits-libraries = Bibliotecas e fontes
credits-notices = Seus autores e licenças estão em { $file }, junto ao jogo.
credits-thanks = Agradecemos por jogar

## When something goes wrong

not-loaded = Não foi carregado
not-saved = Não foi salvo
options-not-read = As opções não foram lidas
options-not-saved = As opções não foram salvas
not-started = O jogo não pode ser iniciado
stopped = O jogo parou
internal-error = Ocorreu um erro interno. Seus jogos salvos estão seguros.
context-lost = O driver de vídeo parou de desenhar o jogo. Atualizá-lo pode ajudar. Seus jogos salvos estão seguros.
fault = Algo deu errado
fault-text = Uma parte do jogo teve um erro interno. Você pode continuar, mas é melhor salvar e reiniciar o jogo.
not-drawn = Problema gráfico
not-drawn-text = O driver de vídeo não consegue desenhar toda esta fase. Atualizá-lo pode ajudar.
send-log = Para relatar isto, envie este arquivo aos autores do jogo:

## Only in a browser

reload-page = Recarregar a página
click-for-mouse = Clique para olhar com o mouse
no-webgl = Este navegador não consegue desenhá-lo porque o WebGL 2 não existe ou está desligado. Ative a aceleração de hardware nas configurações ou tente outro navegador.
needs-javascript = Este jogo precisa de JavaScript, que está desligado neste navegador.
needs-server = Um navegador não pode rodar este jogo direto de uma pasta. É preciso colocá-lo em um site.
download-failed = Não foi possível baixar uma parte do jogo. Verifique a conexão e tente de novo, ou recarregue a página. Seus jogos salvos estão seguros.
no-storage = Os jogos salvos não serão mantidos
storage-blocked = Este navegador não deixa o jogo armazenar nada. O que você salvar só dura até fechar esta página. Para manter, permita que este site armazene dados.
storage-full = O armazenamento do navegador está cheio, então isto só dura até você fechar a página. Seus jogos anteriores estão seguros. Libere espaço e salve de novo.
