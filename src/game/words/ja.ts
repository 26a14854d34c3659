/** The game in Japanese. The translation is model-written, and no native speaker has checked it. */
import { COLORS } from '../theme';
import type { en } from './en';

export const ja: typeof en = {
  levels: ['月夜の庭', '眠れる者の墓所', '蛾の鐘楼'],
  level: (number) => `ステージ${number}`,
  best: (time) => `ベスト ${time}`,
  time: (time) => `タイム ${time}`,
  newBest: '★ 新記録',
  notSaved: '未セーブ',
  notSaving: '進行状況はセーブされていません。',
  keeper: '番人',
  greeting:
    'ホー！あの蛾が、谷じゅうの炎を食べつくしてしまった。残っているのは、おまえの炎だけじゃ。',
  task: [
    { text: 'かがり火', color: COLORS.amber },
    'をともせば、門は開く。やつは鐘楼で眠っておる。',
  ],
  skip: (key) => `スキップ（${key}）`,
  byKeys: (move, fire, dash) => `移動：${move}    近くの敵を攻撃：${fire}    ダッシュ：${dash}`,
  byMouse: (move, fire, dash) => `移動：${move}    ねらって攻撃：${fire}    ダッシュ：${dash}`,
  byPad: (fire, dash) => `移動：左スティック    攻撃：右スティックか${fire}    ダッシュ：${dash}`,
  byTouch: '左スティックで移動。\n右スティックでねらって攻撃。\nダッシュ中は無敵。',
  revive: 'かがり火をともすと仲間が復活',
  sister: (keys) => `妹：${keys}`,
  firstPad: '一つ目のパッド',
  braziers: (lit, all) => `かがり火 ${lit}/${all}`,
  gateIsOpen: '門が開いた！',
  faceTheMoth: '蛾に立ち向かえ',
  moth: '大いなる蛾',
  lost: '力つきた',
  won: '門が開く',
  finished: '光がもどった',
};

/** The rows of the game's menus, and the names of its actions. */
export const ROWS = {
  Play: 'はじめる',
  'Two players': 'ふたりで遊ぶ',
  New: '未クリア',
  'The second player needs a pad. Or choose this on a keyboard.':
    '二人目にはパッドが必要です。またはキーボードで選んでください。',
  'Quit to title': 'タイトルにもどる',
  Title: 'タイトル',
  Onwards: '先へ進む',
  'The light is out': '灯が消えた',
  'Thank you for playing!': '遊んでくれてありがとう！',
  Scaling: '拡大方法',
  CRT: 'ブラウン管',
  Hero: '主人公',
  Sister: '妹',
  Up: '上',
  Down: '下',
  Left: '左',
  Right: '右',
  Fire: '攻撃',
  Dash: 'ダッシュ',
  Pause: 'ポーズ',
  'Aim left': '左をねらう',
  'Aim right': '右をねらう',
  'Aim up': '上をねらう',
  'Aim down': '下をねらう',
};
