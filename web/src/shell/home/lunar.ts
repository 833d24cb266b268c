// Intl's Chinese calendar is a day out in some months, the New Year of 2027 among them.

const FIRST_DAY = Date.UTC(2025, 0, 29) / 86_400_000;
// From 2025 to 2074, as lunar_python gives them. Bit n is set if the year's nth month has 30 days;
// the bits from 13 up name the month that a leap month follows.
const YEARS = [
  0xcea5, 0x725, 0x64b, 0xac97, 0xcab, 0x55a, 0x6ad6, 0xb69, 0x17752, 0xb52, 0xb25, 0xda4b, 0xa4b,
  0x4ab, 0xa55b, 0x5ad, 0xb6a, 0x5b52, 0xd92, 0xfd25, 0xd25, 0xa55, 0xb4ad, 0x4b6, 0x5b5, 0x6daa,
  0xec9, 0x11e92, 0xe92, 0xd26, 0xca56, 0xa57, 0x4d6, 0x86d5, 0x755, 0x749, 0x6e93, 0x693, 0xf52b,
  0x52b, 0xa5b, 0xb55a, 0x56a, 0xb65, 0x974a, 0xb4a, 0x11a95, 0xa95, 0x52d, 0xcaad,
];
const MONTHS = "正二三四五六七八九十冬腊";
const DIGITS = "一二三四五六七八九十";

function dayName(index: number): string {
  if (index === 19) return "二十";
  if (index === 29) return "三十";
  return `${"初十廿"[Math.floor(index / 10)]}${DIGITS[index % 10]}`;
}

/** Such as 冬月廿五, for a day counted from 1970; empty outside the table. */
export function lunarDate(day: number): string {
  let left = day - FIRST_DAY;
  if (left < 0) return "";
  for (const year of YEARS) {
    const names = [...MONTHS];
    const leap = year >> 13;
    if (leap) names.splice(leap, 0, `闰${MONTHS[leap - 1]}`);
    for (const [index, name] of names.entries()) {
      const length = 29 + ((year >> index) & 1);
      if (left < length) return `${name}月${dayName(left)}`;
      left -= length;
    }
  }
  return "";
}
