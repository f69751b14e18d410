### The game's own words in Japanese. Translated by a language model, and not checked by a native speaker.

## The language's name, in that language

language-name = 日本語

## Menus

continue = 続ける
new-game = ニューゲーム
load-game = ロード
save-game = セーブ
options = オプション
credits = クレジット
quit = 終了
back = 戻る
yes = はい
no = いいえ
ok = OK
loading = 読み込み中
hint-select = 決定
hint-move = 移動
hint-change = 変更
hint-clear = 解除
hint-skip = スキップ
hint-pause = ポーズ
hint-left-right = 左 / 右

## Starting, pausing and ending

difficulty = 難易度
easy = イージー
easy-note = 物語と景色を楽しみたい人に。
normal = ノーマル
normal-note = 標準のバランスで遊べます。
hard = ハード
hard-note = 戦いに慣れた人に。
new-game-warning = チェックポイントは上書きされます。ほかのセーブデータは残ります。
briefing = ブリーフィング
begin = 開始
paused = ポーズ中
resume = 再開
restart-level = ステージをやり直す
restart-question = ステージをやり直しますか？
restart-warning = セーブデータは残ります。
quit-to-title = タイトルに戻る
quit-question = タイトルに戻りますか？
quit-warning = 最後のセーブ以降の進行は失われます。
download-replay = リプレイを保存
download-replay-note = 今回のプレイの記録です。制作者に送ることができます。
you-died = 力尽きた
you-failed = 任務失敗
try-again = リトライ
try-again-note = ステージの { $time } の時点から。
level-complete = ステージクリア
summary-time = タイム
summary-enemies = 敵
summary-secrets = シークレット
summary-accuracy = 命中率
summary-head-shots = ヘッドショット
summary-damage = 被ダメージ
the-end = おわり

## Only when playing in the editor

back-to-editor = エディターに戻る
look-back = 見返す
look-back-note = このプレイをタイムラインで確認します。
play-again = もう一度

## Saved games

checkpoint = チェックポイント
quick-save = クイックセーブ
quick-load = クイックロード
slot = スロット { $number }
slot-empty = 空き
slot-damaged = ロードできません：データが壊れています
slot-newer = ロードできません：新しいバージョンのデータです
after-level = { $level } クリア後
no-saves = セーブデータはまだありません。
no-quick-save = クイックセーブはまだありません
replace-question = 上書きしますか？
replace-warning = 元のセーブデータは失われます。
game-saved = セーブしました
just-now = たった今
minutes-ago = { $count } 分前
hours-ago = { $count } 時間前
days-ago = { $count } 日前
updated = ゲームが更新されました
updated-text = セーブした場所がなくなったため、ステージの最初から始まります。持ち込んだ物はそのまま残ります。

## Options

language = 言語
on = オン
off = オフ
mouse-sensitivity = マウス感度
pad-sensitivity = コントローラー感度
invert-look = 視点の上下反転
invert-look-note = マウスやスティックを前に動かすと下を向きます。
master-volume = 全体の音量
music-volume = 音楽の音量
effects-volume = 効果音の音量
field-of-view = 視野角
camera-motion = カメラの揺れ
camera-motion-note = 歩くと視点が上下し、爆発で揺れます。
quality = 画質
quality-note = 「低」は解像度を下げ、「高」は影を付け、「最高」は輪郭を滑らかにします。「自動」は快適な動作を保ちます。
quality-automatic = 自動
quality-low = 低
quality-medium = 中
quality-high = 高
quality-highest = 最高
text-size = 文字の大きさ
full-screen = フルスクリーン
full-screen-note = F11 でも切り替えられます。
frame-limit = フレームレート上限
frame-limit-note = 1 秒あたりの最大フレーム数です。下げるとノートパソコンの発熱と騒音を抑えられます。
frame-limit-none = なし
vsync = 垂直同期
vsync-note = 再起動後に反映されます。

## Controls

controls = 操作設定
controls-note = キーとボタンを割り当てます。
controls-columns = キーまたはマウスボタンが 2 つ、続いてコントローラーです。
press-key = キーを押す…
press-button = ボタンを押す…
press-cancel = Esc または Start でキャンセルします。
control-taken = { $control } を「{ $action }」から外しました
reset-all = すべて初期化
reset-question = 操作設定を初期化しますか？
reset-warning = すべての操作が初期の割り当てに戻ります。
action-forward = 前進
action-backward = 後退
action-step-left = 左へ移動
action-step-right = 右へ移動
action-run = 走る
action-jump = ジャンプ
action-crouch = しゃがむ
action-fire = 射撃
action-second-fire = サブ射撃
action-reload = リロード
action-use = 使う
action-ability = アビリティ
action-torch = ライト
action-next-weapon = 次の武器
action-previous-weapon = 前の武器
action-turn-left = 左を向く
action-turn-right = 右を向く
action-look-up = 上を向く
action-look-down = 下を向く
action-weapon = 武器 { $number }
action-keypad-zero = キーパッドの0
key-space = スペース
key-enter = Enter
key-escape = Esc
key-shift = Shift
key-ctrl = Ctrl
key-delete = Delete
key-page-up = Page Up
key-page-down = Page Down
up = 上
down = 下
left = 左
right = 右
mouse-left = 左クリック
mouse-right = 右クリック
mouse-middle = 中クリック
mouse-button = マウス { $number }
wheel-up = ホイール上
wheel-down = ホイール下
pad-left-bumper = 左バンパー
pad-right-bumper = 右バンパー
pad-left-trigger = 左トリガー
pad-right-trigger = 右トリガー
pad-left-stick-press = 左スティック押し込み
pad-right-stick-press = 右スティック押し込み
pad-dpad = 方向パッド{ $direction }
pad-left-stick = 左スティック{ $direction }
pad-right-stick = 右スティック{ $direction }

## During play

entering = 到着
new-objective = 新しい目標
objective-complete = 目標達成
secret-found = シークレット発見
prompt-open = 開ける
prompt-close = 閉める
prompt-read = 読む
prompt-locked = 施錠中：{ $key }が必要
no-ammunition = 弾切れ
air = 酸素
score = スコア
metres = { $count } m
north = 北
east = 東
south = 南
west = 西

## Credits

credits-assets = アートとサウンド
credits-files = { $count } ファイル
credits-engine = 制作ツール
credits-libraries = ライブラリとフォント
credits-notices = 作者とライセンスは、ゲームに付属の { $file } に記載されています。
credits-thanks = プレイしていただきありがとうございました

## When something goes wrong

not-loaded = ロードできませんでした
not-saved = セーブできませんでした
options-not-read = 設定を読み込めませんでした
options-not-saved = 設定を保存できませんでした
not-started = ゲームを起動できません
stopped = ゲームが停止しました
internal-error = 内部エラーが発生しました。セーブデータは無事です。
context-lost = グラフィックドライバーが描画を停止しました。ドライバーの更新で直る場合があります。セーブデータは無事です。
fault = 問題が発生しました
fault-text = ゲームの一部で内部エラーが発生しました。続けることもできますが、セーブして再起動することをおすすめします。
not-drawn = グラフィックの問題
not-drawn-text = グラフィックドライバーがこのステージの一部を描画できません。ドライバーの更新で直る場合があります。
send-log = 報告するには、このファイルを制作者に送ってください：

## Only in a browser

reload-page = ページを再読み込み
click-for-mouse = クリックするとマウスで視点を動かせます
no-webgl = WebGL 2 が使えないため、このブラウザーでは表示できません。設定でハードウェアアクセラレーションを有効にするか、別のブラウザーをお試しください。
needs-javascript = このゲームには JavaScript が必要ですが、このブラウザーでは無効になっています。
needs-server = このゲームはフォルダーから直接は遊べません。ウェブサイトに置く必要があります。
download-failed = ゲームの一部をダウンロードできませんでした。接続を確認してやり直すか、ページを再読み込みしてください。セーブデータは無事です。
no-storage = セーブデータを保持できません
storage-blocked = このブラウザーはデータの保存を許可していません。セーブデータはこのページを閉じると消えます。残すには、このサイトにデータの保存を許可してください。
storage-full = ブラウザーの保存領域がいっぱいのため、今回の内容はページを閉じると消えます。以前のセーブデータは無事です。空きを作ってから、もう一度セーブしてください。
