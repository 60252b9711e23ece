#include "words.h"

#include <algorithm>
#include <iterator>

namespace gem_run {
namespace {

// clang-format off
constexpr Words kWords[] = {
    {"en", false,
     "GEM RUN", "Tap or drag to steer", "Tap to play",
     "Paused", "Resume", "Restart",
     "Game over", "Play again", "Best",
     "New best!", "Your name", "Done"},
    {"zh-Hans", false,
     "宝石快跑", "点按或拖动来转向", "点按开始",
     "已暂停", "继续", "重新开始",
     "游戏结束", "再玩一次", "最高分",
     "新纪录！", "你的名字", "完成"},
    {"ar", true,
     "سباق الجواهر", "انقر أو اسحب للتوجيه", "انقر للعب",
     "إيقاف مؤقت", "متابعة", "إعادة البدء",
     "انتهت اللعبة", "العب مجددًا", "أفضل نتيجة",
     "رقم قياسي جديد!", "اسمك", "تم"},
};
// clang-format on

}  // namespace

const Words& Words::for_player(reprise::Phone& phone) {
  std::string_view offered[std::size(kWords)];
  std::ranges::transform(kWords, offered, &Words::language);
  return *std::ranges::find(kWords, phone.choose_language(offered), &Words::language);
}

std::string Words::number(int value) const {
  if (language != "ar") return std::to_string(value);
  constexpr const char* kDigits[] = {"٠", "١", "٢", "٣", "٤", "٥", "٦", "٧", "٨", "٩"};
  std::string text;
  for (const char digit : std::to_string(static_cast<unsigned>(value)))
    text += kDigits[digit - '0'];
  return text;
}

}  // namespace gem_run
