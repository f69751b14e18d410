### The game's own words in Simplified Chinese. Translated by a language model, and not checked by a native speaker.

## The language's name, in that language

language-name = 简体中文

## Menus

continue = 继续
new-game = 新游戏
load-game = 读取存档
save-game = 保存游戏
options = 设置
credits = 制作人员
quit = 退出
back = 返回
yes = 是
no = 否
ok = 确定
loading = 加载中
hint-select = 选择
hint-move = 移动
hint-change = 更改
hint-clear = 清除
hint-skip = 跳过
hint-pause = 暂停
hint-left-right = 左 / 右

## Starting, pausing and ending

difficulty = 难度
easy = 简单
easy-note = 享受故事与风景。
normal = 普通
normal-note = 体验游戏本来的样子。
hard = 困难
hard-note = 献给身经百战的玩家。
new-game-warning = 这会覆盖你的检查点，其他存档不受影响。
briefing = 任务简报
begin = 开始
paused = 已暂停
resume = 继续游戏
restart-level = 重玩本关
restart-question = 要重玩本关吗？
restart-warning = 你的存档不受影响。
quit-to-title = 返回主菜单
quit-question = 要返回主菜单吗？
quit-warning = 上次保存之后的进度将会丢失。
download-replay = 下载回放
download-replay-note = 本次游玩的记录，可以发给游戏作者。
you-died = 你阵亡了
you-failed = 任务失败
try-again = 再试一次
try-again-note = 从本关的 { $time } 处开始。
level-complete = 关卡完成
summary-time = 用时
summary-enemies = 敌人
summary-secrets = 秘密
summary-accuracy = 命中率
summary-head-shots = 爆头
summary-damage = 所受伤害
the-end = 剧终

## Only when playing in the editor

back-to-editor = 返回编辑器
look-back = 回看
look-back-note = 在时间轴上查看本次游玩。
play-again = 再玩一次

## Saved games

checkpoint = 检查点
quick-save = 快速存档
quick-load = 快速读档
slot = 存档 { $number }
slot-empty = 空
slot-damaged = 无法读取：存档已损坏
slot-newer = 无法读取：存档来自更新版本的游戏
after-level = { $level } 之后
no-saves = 还没有存档。
no-quick-save = 还没有快速存档
replace-question = 要覆盖这个存档吗？
replace-warning = 原有的存档将会丢失。
game-saved = 游戏已保存
just-now = 刚刚
minutes-ago = { $count } 分钟前
hours-ago = { $count } 小时前
days-ago = { $count } 天前
updated = 游戏已更新
updated-text = 存档所在的位置已不存在，因此本关将重新开始。你带入本关的物品都会保留。

## Options

language = 语言
on = 开
off = 关
mouse-sensitivity = 鼠标灵敏度
pad-sensitivity = 手柄灵敏度
invert-look = 反转视角
invert-look-note = 向前推鼠标或摇杆时向下看。
master-volume = 主音量
music-volume = 音乐音量
effects-volume = 音效音量
field-of-view = 视野
camera-motion = 镜头晃动
camera-motion-note = 视角会随脚步起伏，并在爆炸时震动。
quality = 画质
quality-note = “低”减少像素，“高”加入阴影，“最高”平滑边缘。“自动”保持游戏流畅。
quality-automatic = 自动
quality-low = 低
quality-medium = 中
quality-high = 高
quality-highest = 最高
text-size = 文字大小
full-screen = 全屏
full-screen-note = 也可以按 F11 切换。
frame-limit = 帧率上限
frame-limit-note = 每秒最多的帧数。调低可以让笔记本更凉快、更安静。
frame-limit-none = 无
vsync = 垂直同步
vsync-note = 重启游戏后生效。

## Controls

controls = 按键设置
controls-note = 设置键盘、鼠标和手柄按键。
controls-columns = 前两栏是键盘或鼠标按键，第三栏是手柄。
press-key = 请按键…
press-button = 请按手柄键…
press-cancel = 按 Esc 或 Start 取消。
control-taken = { $control } 已不再用于“{ $action }”
reset-all = 全部重置
reset-question = 要重置按键吗？
reset-warning = 所有操作都会恢复为默认按键。
action-forward = 前进
action-backward = 后退
action-step-left = 向左平移
action-step-right = 向右平移
action-run = 奔跑
action-jump = 跳跃
action-crouch = 蹲下
action-fire = 开火
action-second-fire = 次要射击
action-reload = 装填
action-use = 使用
action-ability = 技能
action-torch = 手电筒
action-next-weapon = 下一件武器
action-previous-weapon = 上一件武器
action-turn-left = 向左转
action-turn-right = 向右转
action-look-up = 向上看
action-look-down = 向下看
action-weapon = 武器 { $number }
action-keypad-zero = 密码键盘的 0
key-space = 空格
key-enter = 回车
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
mouse-left = 鼠标左键
mouse-right = 鼠标右键
mouse-middle = 鼠标中键
mouse-button = 鼠标键 { $number }
wheel-up = 滚轮向上
wheel-down = 滚轮向下
pad-left-bumper = 左肩键
pad-right-bumper = 右肩键
pad-left-trigger = 左扳机
pad-right-trigger = 右扳机
pad-left-stick-press = 按下左摇杆
pad-right-stick-press = 按下右摇杆
pad-dpad = 方向键{ $direction }
pad-left-stick = 左摇杆{ $direction }
pad-right-stick = 右摇杆{ $direction }

## During play

entering = 进入
new-objective = 新目标
objective-complete = 目标完成
secret-found = 发现秘密
prompt-open = 打开
prompt-close = 关闭
prompt-read = 阅读
prompt-locked = 已上锁：需要{ $key }
no-ammunition = 没有弹药
air = 氧气
score = 得分
metres = { $count } 米
north = 北
east = 东
south = 南
west = 西

## Credits

credits-assets = 美术与声音
credits-files = { $count } 个文件
credits-engine = 制作工具
credits-libraries = 程序库与字体
credits-notices = 作者与许可协议见游戏目录中的 { $file }。
credits-thanks = 感谢游玩

## When something goes wrong

not-loaded = 未能读取
not-saved = 未能保存
options-not-read = 未能读取设置
options-not-saved = 未能保存设置
not-started = 游戏无法启动
stopped = 游戏已停止
internal-error = 游戏遇到了内部错误。你的存档没有受到影响。
context-lost = 显卡驱动停止了绘制，更新驱动或许能解决问题。你的存档没有受到影响。
fault = 出了点问题
fault-text = 游戏的某个部分遇到了内部错误。你可以继续玩，但最好先保存，再重新启动游戏。
not-drawn = 图形问题
not-drawn-text = 显卡驱动无法完整绘制本关，更新驱动或许能解决问题。
send-log = 如需反馈，请把这个文件发给游戏作者：

## Only in a browser

reload-page = 重新加载页面
click-for-mouse = 点击画面，用鼠标控制视角
no-webgl = 这个浏览器不支持或已关闭 WebGL 2，无法显示游戏。请在浏览器设置中开启硬件加速，或换一个浏览器。
needs-javascript = 这个游戏需要 JavaScript，但浏览器已将其关闭。
needs-server = 浏览器无法直接从文件夹运行这个游戏，需要先把它放到网站上。
download-failed = 游戏的一部分未能下载。请检查网络后重试，或重新加载页面。你的存档没有受到影响。
no-storage = 存档无法保留
storage-blocked = 这个浏览器不允许游戏存储数据，存档只能保留到关闭本页面为止。如需长期保留，请允许本网站存储数据。
storage-full = 浏览器的存储空间已满，这次保存只能保留到关闭页面为止。之前的存档没有受到影响。请腾出一些空间后再次保存。
