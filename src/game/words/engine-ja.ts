/** The engine's own texts in Japanese. The translation is model-written, and no native speaker has checked it. */
import type { Word } from '../../engine';

export const ENGINE_WORDS: Record<Word, string> = {
  On: 'オン',
  Off: 'オフ',
  Paused: 'ポーズ中',
  Resume: 'つづける',
  Options: 'オプション',
  Volume: '音量',
  Music: '音楽',
  Effects: '効果音',
  Mute: 'ミュート',
  Fullscreen: '全画面',
  Language: '言語 / Language',
  Controls: '操作設定',
  'Export saves': 'セーブを書き出す',
  'Import saves': 'セーブを読み込む',
  'Restore saves': 'セーブを復元する',
  Back: 'もどる',
  Reset: 'リセット',
  Cancel: 'キャンセル',
  OK: '決定',
  None: 'なし',
  Everyone: '共通',
  'Pad {1}': 'パッド{1}',
  'The game cannot save. Export to keep your progress.':
    'セーブできません。進行状況を残すには書き出してください。',
  'This browser forgets saves when it closes. Export to keep your progress.':
    'このブラウザは閉じるとセーブが消えます。進行状況を残すには書き出してください。',
  'The browser refused. Try a key, a click or a tap.':
    'ブラウザに拒否されました。キー、クリック、タップで試してください。',
  'Use a keyboard or a pad to change this.': '変更するにはキーボードかパッドを使ってください。',
  'Swapped with {1}.': '{1}と入れ替えました。',
  'The controls are reset.': '操作設定をリセットしました。',
  'Press a key or button for {1}, or wait to cancel.':
    '{1}に使うキーかボタンを押してください。待つとキャンセルします。',
  'Use the left mouse button': 'マウスの左ボタンを使う',
  'Reset all controls?': '操作設定をすべてリセットしますか？',
  'Could not load {1}: {2}.': '{1}を読み込めませんでした（{2}）。',
  'the list of assets': 'データの一覧',
  'the images ({1})': '画像（{1}）',
  'a font': 'フォント',
  'the sound "{1}"': 'サウンド「{1}」',
  'this device is offline': 'オフラインです',
  'the server cannot be reached': 'サーバーに接続できません',
  'the server answered': 'サーバーの応答:',
  'the connection was cut': '接続が切れました',
  'the download stalled': 'ダウンロードが止まりました',
  'the server sent an empty file': 'ファイルが空でした',
  'a web page came in its place, perhaps to log in to a network':
    '代わりにウェブページが届きました。ネットワークへのログインが必要かもしれません',
  'the file is damaged': 'ファイルが壊れています',
  'The game has been updated since this page was opened.':
    'このページを開いた後にゲームが更新されました。',
  'Try again': 'もう一度',
  'Go on without sound': '音なしでつづける',
  'The game cannot start.': 'ゲームを開始できません。',
  "A replay file shows the game's maker what happened. It holds all that you pressed and typed in this game since it started, its saves, what it fetched, your languages and its size on your screen. Nothing is sent: it is yours to pass on.":
    'リプレイファイルがあれば、作者は何が起きたかを確認できます。ファイルには、起動後にこのゲームで押したボタンと入力した文字、セーブデータ、ゲームが取得したデータ、言語設定、画面上の大きさが入ります。自動では何も送信されません。渡すかどうかはあなたが決められます。',
  'Save the replay': 'リプレイを保存',
  'The game has stopped.': 'ゲームが停止しました。',
  'This game needs WebGL 2, which this browser lacks or has switched off.':
    'このゲームにはWebGL 2が必要ですが、このブラウザでは使えません。',
  "The browser has taken the game's graphics away (the WebGL context is lost), and has not given them back.":
    '描画ができなくなり、元に戻りません（WebGLコンテキストの消失）。',
  Reload: '再読み込み',
  'Restore…': '復元…',
  Close: '閉じる',
  Import: '読み込む',
  'An earlier save': '以前のセーブ',
  settings: '設定',
  'Saves imported.': 'セーブを読み込みました。',
  'Saves restored.': 'セーブを復元しました。',
  'Nothing was imported.': '何も読み込みませんでした。',
  'Nothing was restored.': '何も復元しませんでした。',
  'There are no other saves to go back to.': '戻れるセーブはほかにありません。',
  'This file has other progress than you have now. If you import it, yours is kept as a copy.':
    'このファイルの進行状況は今のものと違います。読み込むと、今のセーブはコピーとして残ります。',
  'Go back to a copy? The game starts again with it, and what you have now is kept as a copy too.':
    'コピーに戻しますか？ゲームはそのセーブで再開し、今のセーブもコピーとして残ります。',
  'This is not a save file, or it is cut short.': 'セーブファイルではないか、途中で切れています。',
  'This save file is from a newer version of the game.':
    'このセーブファイルは新しいバージョンのものです。',
  'This save file is from another game.': 'このセーブファイルは別のゲームのものです。',
  'This save file is damaged.': 'このセーブファイルは壊れています。',
  'This save file holds no saves.': 'このファイルにはセーブがありません。',
  'This browser opens a file only just after a key, a click or a tap.':
    'このブラウザでは、キー、クリック、タップの直後にしかファイルを開けません。',
  'This browser does not let the game save. What you do now is lost when you close the game.':
    'このブラウザではセーブできません。今の進行状況はゲームを閉じると失われます。',
  "This browser's storage is full, so the game cannot save. What you do now is lost when you close the game.":
    '保存領域がいっぱいでセーブできません。今の進行状況はゲームを閉じると失われます。',
  'This version of the game cannot read your save, which is safe until an update. What you do now is lost when you close the game.':
    'このバージョンではセーブを読めませんが、更新されるまで保管されます。今の進行状況はゲームを閉じると失われます。',
  'A save is damaged, and cannot be read.': 'セーブが壊れていて読めません。',
  'This is an older version of the game. Your save from the newer one is kept, and you can restore it there.':
    'これは古いバージョンです。新しいバージョンのセーブは残っていて、そちらで復元できます。',
  'The game is being played in another tab, so this one does not save until you play here.':
    '別のタブでプレイ中です。ここでプレイするまで、このタブはセーブしません。',
  'The game was also saved in another tab. That save is kept as a copy.':
    '別のタブでもセーブされました。そのセーブはコピーとして残ります。',
  'You last played an older version of the game. Your save from the newer one is kept as a copy.':
    '前回は古いバージョンでプレイしました。新しいバージョンのセーブはコピーとして残ります。',
  'Another save of this game is kept as a copy.':
    'このゲームの別のセーブがコピーとして残っています。',
  'This browser has no room for a copy of a save, so that lasts only until you close the game.':
    'コピーを保存する空きがないため、コピーはゲームを閉じるまでしか残りません。',
  'The oldest copy of a save has made way for a newer one.':
    'いちばん古いコピーを消して、新しいコピーを保存しました。',
  'From another tab': '別のタブのセーブ',
  'From before you played an older version': '古いバージョンでプレイする前',
  'From before an import': '読み込む前',
  'From before a restore': '復元する前',
  'From before an update': '更新する前',
};
