/**
 * The title screen for a local date.
 * @param {Date} date
 * @returns {"halloween" | "thanksgiving" | "new_year" | "default"}
 */
export function seasonOf(date) {
  const [month, day] = [date.getMonth() + 1, date.getDate()];
  if ((month === 10 && day >= 24) || (month === 11 && day === 1)) return "halloween";
  if ((month === 12 && day >= 24) || (month === 1 && day <= 6)) return "new_year";
  // The fourth Thursday of November, from the Monday before to the Sunday after.
  const thursday = 22 + ((11 - new Date(date.getFullYear(), 10, 1).getDay()) % 7);
  const distance = (month - 11) * 30 + day - thursday;
  return Math.abs(distance) <= 3 ? "thanksgiving" : "default";
}
