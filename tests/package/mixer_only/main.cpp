// Plays a constant through the mixer at half gain, and prints a sample of the result.
#include <reprise/mixer.h>

#include <cstdio>
#include <vector>

int main() {
  const auto sound = reprise::Sound::from_samples(std::vector<float>(9600, 0.5F), {48000, 2});
  reprise::Mixer mixer;
  if (!sound || !mixer.play(*sound, {.gain = 0.5F})) return 1;
  mixer.commit();
  std::vector<float> output(4800);
  mixer.render(output);
  std::printf("%.3f\n", output.back());
}
