#include <gtest/gtest.h>
#include <ogg/ogg.h>
#include <sndfile.h>

#include <filesystem>
#include <numeric>
#include <sstream>

#include "mixer/encoded.h"
#include "support/allocation_counter.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

std::string format_sample(const std::string& name) {
  return shared_path("assets/sound-formats/" + name);
}

TEST(SoundFiles, EverySampleFilePlaysWithItsStatedLength) {
  SKIP_WITHOUT_SHARED();
  std::istringstream credits(read_file(format_sample("CREDITS.md")));
  int count = 0;
  for (std::string row; std::getline(credits, row);) {
    const std::size_t word = row.rfind(" frames");
    if (!row.starts_with("| ") || word == std::string::npos) continue;
    const std::string name = row.substr(2, row.find(" |") - 2);
    SCOPED_TRACE(name);
    const std::int64_t frames = std::stoll(row.substr(row.rfind(' ', word - 1)));
    const Result<Sound> loaded = Sound::load(*open_file(format_sample(name)));
    const Result<Sound> streamed = Sound::stream(*open_file(format_sample(name)));
    ASSERT_TRUE(succeeded(loaded));
    ASSERT_TRUE(succeeded(streamed));
    EXPECT_EQ(loaded->frames(), frames);
    EXPECT_EQ(streamed->frames(), frames);
    const Samples out = played(*loaded, frames + 1);
    EXPECT_GT(peak(out), 0);
    EXPECT_EQ(out.back(), 0);
    EXPECT_TRUE(played(*streamed, frames + 1) == out);
    ++count;
  }
  EXPECT_EQ(count, 25);
  const Result<Sound> twelve_bits = Sound::load(*open_file(format_sample("flac_12bit.flac")));
  ASSERT_TRUE(succeeded(twelve_bits));
  EXPECT_EQ(twelve_bits->frames(), 218666);
}

TEST(SoundFiles, ExtensibleAndOddWavsGiveTheSamplesThatLibsndfileGives) {
  SKIP_WITHOUT_SHARED();
  for (const char* name : {"wav_s32_extensible.wav", "wav_f64_extensible.wav",
                           "wav_ulaw_odd_chunk.wav", "wav_u8_odd_data_id3.wav"}) {
    SF_INFO info{};
    SNDFILE* file = sf_open(format_sample(name).c_str(), SFM_READ, &info);
    Samples expected(info.frames * info.channels);
    sf_readf_float(file, expected.data(), info.frames);
    sf_close(file);
    const Sound reference = *Sound::from_samples(expected, {info.samplerate, info.channels});
    EXPECT_TRUE(played(*Sound::load(*open_file(format_sample(name))), info.frames) ==
                played(reference, info.frames))
        << name;
  }
}

TEST(SoundFiles, LoopPointsComeFromTheFile) {
  SKIP_WITHOUT_SHARED();
  const auto loop_of = [](const char* name) {
    return Sound::load(*open_file(format_sample(name)))->loop();
  };
  EXPECT_EQ(loop_of("wav_s16_loop_points.wav"), (LoopPoints{77554, 186582}));
  EXPECT_EQ(loop_of("wav_f64_loop_whole.wav"), (LoopPoints{0, 4096}));
  EXPECT_EQ(loop_of("aiff_loop_points.aiff"), (LoopPoints{10, 130}));
}

LoopPoints loop_from_comments(int type, const std::string& first, const std::string& second) {
  // libsndfile writes only comments that it knows, so two of those are overwritten.
  const TempDir folder;
  SF_INFO info{.samplerate = 48000, .channels = 2, .format = type};
  SNDFILE* file = sf_open((folder / "sound").c_str(), SFM_WRITE, &info);
  sf_set_string(file, SF_STR_TITLE, std::string(first.size() - 6, '#').c_str());
  sf_set_string(file, SF_STR_GENRE, std::string(second.size() - 6, '#').c_str());
  sf_writef_float(file, cosine(441, 1000).data(), 1000);
  sf_close(file);
  std::string bytes = read_file(folder / "sound");
  for (const std::string& comment : {first, second}) {
    bytes.replace(bytes.find("=##") - 5, comment.size(), comment);
  }
  if (type != kFlac) {
    auto* start = reinterpret_cast<unsigned char*>(&bytes[bytes.find("OggS", 1)]);
    ogg_page page{.header = start, .header_len = 27 + start[26], .body = start + 27 + start[26]};
    page.body_len = std::accumulate(start + 27, page.body, 0);
    ogg_page_checksum_set(&page);
  }
  return Sound::stream(file_of(bytes))->loop();
}

TEST(SoundFiles, LoopPointsComeFromComments) {
  const struct {
    const char* first;
    const char* second;
    LoopPoints loop;
  } rows[] = {{"LOOPSTART=100", "LOOPLENGTH=50", {100, 150}},
              {"loopstart=100", "Loop_End=700", {100, 700}},
              {"LOOPSTART=100", "ALBUM=loops", {100, 1000}},
              {"LOOP_START=00:00:00.005", "LOOP_END=0:00.01", {240, 480}},
              {"LOOP-START=0.0025", "LoopLength= 60 ", {120, 180}},
              {"LOOPSTART=100", "LOOPLENGTH=0", {100, 1000}},
              {"LOOPEND=700", "ALBUM=loops", {0, 700}},
              {"LOOPSTART=soon", "ALBUM=loops", {0, 1000}},
              {"LOOPSTART=5000", "LOOPLENGTH=50", {0, 1000}}};
  for (const int type : {kVorbis, kOpus, kFlac}) {
    for (const auto& [first, second, loop] : rows) {
      EXPECT_EQ(loop_from_comments(type, first, second), loop) << std::hex << type << first;
    }
  }
}

TEST(SoundFiles, AStreamLoopsSampleForSampleInEveryFormat) {
  for (const int type : kFormats) {
    const auto file = file_of(encode(type, cosine(441, 15001)));
    const Sound loaded = *Sound::load(file);
    const Samples once = played(loaded, loaded.frames());
    Samples thrice;
    for (int turn = 0; turn < 3; ++turn) append(thrice, once);
    EXPECT_GT(peak(once), 0.4);
    EXPECT_TRUE(played(*Sound::stream(file), 3 * loaded.frames(), kExactLoop) == thrice)
        << std::hex << type;
  }
}

TEST(SoundFiles, AStreamFollowsLoopPointsPitchAndSeeksAsASoundInMemoryDoes) {
  const auto file = file_of(encode(kVorbis, cosine(441, 20000)));
  const LoopPoints loop{3001, 17777};
  const auto perform = [](const Sound& sound) {
    Mixer mixer;
    const Voice voice = *mixer.play(sound, {.pitch = 1.7F, .loop = true});
    Samples out = advance(mixer, 30000);
    mixer.seek(voice, 0.25);
    advance(mixer, 500);
    append(out, advance(mixer, 10000));
    out.push_back(static_cast<float>(*mixer.position(voice)));
    return out;
  };
  EXPECT_TRUE(perform(*Sound::stream(file, loop)) == perform(*Sound::load(file, {.loop = loop})));
  EXPECT_TRUE(
      failed_with(Sound::stream(file, LoopPoints{5, 20001}), ErrorCode::InvalidArgument, "loop"));
}

TEST(SoundFiles, SurroundIsMixedDownInEachFormatsOwnOrder) {
  const auto sides = [](int type, int channel) {
    Samples samples = cosine(440, 4800, {48000, 6});
    for (int index = 0; index < std::ssize(samples); ++index)
      samples[index] *= index % 6 == channel ? 1 : 0;
    const Samples out = played(*Sound::load(file_of(encode(type, samples, {48000, 6}))), 2401);
    return std::pair(std::lround(out[4800] * 6),
                     std::lround(out[4801] * 6));  // 3 is full, 2 is -3 dB.
  };
  const std::pair<long, long> left{3, 0}, right{0, 3}, centre{2, 2}, bass{0, 0}, back_left{2, 0},
      back_right{0, 2};
  const std::array flac_order = {left, right, centre, bass, back_left, back_right};
  const std::array vorbis_order = {left, centre, right, back_left, back_right, bass};
  for (int channel = 0; channel < 6; ++channel) {
    EXPECT_EQ(sides(kFlac, channel), flac_order[channel]) << channel;
    EXPECT_EQ(sides(kVorbis, channel), vorbis_order[channel]) << channel;
  }
}

TEST(SoundFiles, BadOnesAreRefusedByNameAndCause) {
  const auto expect_refused = [](const std::string& bytes, ErrorCode code, const char* cause) {
    EXPECT_TRUE(failed_with(Sound::load(file_of(bytes)), code, cause));
    EXPECT_TRUE(failed_with(Sound::stream(file_of(bytes)), code, cause));
  };
  expect_refused("", ErrorCode::BadData, "sound: the file is empty");
  expect_refused("glTF and some more bytes", ErrorCode::BadData, "sound: not a WAV");
  expect_refused(wav_bytes({}), ErrorCode::BadData, "no sound");
  expect_refused(wav_bytes(Samples(9), {48000, 9}), ErrorCode::Unsupported, "9 channels");
  for (const int type : kFormats) {
    SCOPED_TRACE(type);
    const std::string whole = encode(type, cosine(441, 15001));
    expect_refused(whole.substr(0, whole.size() * 3 / 4), ErrorCode::BadData, "truncated");
  }
}

TEST(SoundFiles, AWavFromAPipeHasNoLengthAndStillLoads) {
  for (const char* size : {"\xFF\xFF\xFF\xFF", "\xFC\xEF\xFF\x7F"}) {
    const Result<Sound> piped =
        Sound::load(file_of(wav_bytes(cosine(441, 100)).replace(40, 4, size)));
    ASSERT_TRUE(succeeded(piped));
    EXPECT_EQ(piped->frames(), 100);
  }
}

TEST(SoundFiles, FilesJoinedEndToEndPlayWhole) {
  for (const int type : {kVorbis, kOpus, kFlac}) {
    SCOPED_TRACE(type);
    const std::string first = encode(type, cosine(441, 3000));
    const std::string mono = encode(type, cosine(882, 2000, {48000, 1}), {48000, 1});
    const auto file = file_of(std::string(first).append(mono).append(first));  // A serial repeats.
    const Result<Sound> chain = Sound::load(file);
    ASSERT_TRUE(succeeded(chain));
    EXPECT_EQ(chain->frames(), 8000);
    const Samples out = played(*chain, 8000);
    EXPECT_TRUE(Samples(out.begin() + 10000, out.end()) ==
                played(*Sound::load(file_of(first)), 3000));
    EXPECT_EQ(out[8000], out[8001]);
    EXPECT_TRUE(played(*Sound::stream(file), 8000) == out);
    const PlayOptions late{.from = 0.125, .fade_in = 0};
    EXPECT_TRUE(played(*Sound::stream(file), 1000, late) == played(*chain, 1000, late));
  }
  const auto mp3s = file_of(encode(kMp3, cosine(441, 30000)) + encode(kMp3, cosine(882, 20000)));
  EXPECT_NEAR(Sound::load(mp3s)->seconds(), 1.08, 0.04);  // With the second one's padding.
  EXPECT_EQ(Sound::stream(mp3s)->frames(), Sound::load(mp3s)->frames());
  const std::string slower = encode(kVorbis, cosine(441, 3000), {44100, 2});
  EXPECT_TRUE(failed_with(Sound::load(file_of(encode(kVorbis, cosine(441, 3000)) + slower)),
                          ErrorCode::Unsupported, "differ in rate"));
}

// Its first frame is far larger than the others, so a length estimated from it is far too short.
TEST(SoundFiles, AnMp3OfVariableBitRateThatStatesNoLengthPlaysToItsEnd) {
  Samples samples(2 * 96000);
  for (int index = 0; index < 6000; ++index) {
    samples[index] = static_cast<float>(index * index % 101 - 50) / 100;
  }
  std::string mp3 = encode(kMp3, samples);
  mp3.erase(0, mp3.find("\xFF\xFB", mp3.find("LAME") + 36));
  ASSERT_EQ(mp3.find("Xing"), std::string::npos);
  const Sound loaded = *Sound::load(file_of(mp3));
  EXPECT_NEAR(loaded.seconds(), 2.03, 0.03);  // With the encoder's padding.
  EXPECT_EQ(Sound::stream(file_of(mp3))->frames(), loaded.frames());

  mp3.resize(mp3.size() - 20);
  const Result<Sound> cut = Sound::stream(file_of("ICY 200 OK\r\n\r\n" + mp3));  // A broadcast.
  ASSERT_TRUE(succeeded(cut));
  EXPECT_NEAR(cut->seconds(), 2, 0.05);
  EXPECT_TRUE(played(*cut, cut->frames()) == played(loaded, cut->frames()));
}

TEST(SoundFiles, WhatTagEditorsPutAroundTheSoundChangesNothing) {
  const std::string tag = std::string("ID3\3\0\0\0\0\1\0", 10) + std::string(128, '\0');
  const std::string with_footer = std::string(
      "ID3\4\0\x10\0\0\0\0"
      "3DI\4\0\x10\0\0\0\0",
      20);
  const std::string two_tags = tag + tag;
  const std::string padded = tag + std::string(1000, '\0');
  const std::string old_tag = "TAG" + std::string(125, ' ');
  for (const int type : {kMp3, kFlac, kVorbis}) {
    const std::string plain = encode(type, cosine(441, 3000));
    const Samples expected = played(*Sound::load(file_of(plain)), 3001);
    for (const std::string& tagged :
         {tag + plain, two_tags + plain, padded + plain, with_footer + plain, plain + old_tag}) {
      for (const Result<Sound>& sound :
           {Sound::load(file_of(tagged)), Sound::stream(file_of(tagged))}) {
        ASSERT_TRUE(succeeded(sound)) << std::hex << type;
        EXPECT_TRUE(played(*sound, 3001) == expected) << std::hex << type;
      }
    }
  }
}

TEST(SoundFiles, AStreamStartsPartWayInEverySampleFile) {
  SKIP_WITHOUT_SHARED();
  for (const auto& entry : std::filesystem::directory_iterator(format_sample(""))) {
    const Result<Sound> streamed = Sound::stream(*open_file(entry.path()));
    if (!streamed) continue;
    const PlayOptions options{.from = streamed->seconds() * 0.3, .fade_in = 0};
    Samples difference = played(*streamed, 4000, options);
    std::ranges::transform(difference,
                           played(*Sound::load(*open_file(entry.path())), 4000, options),
                           difference.begin(), std::minus());
    // The MP3 and Opus decoders take a moment to settle after a seek.
    EXPECT_LT(peak(difference), 1e-3) << entry.path();
  }
}

TEST(SoundFiles, AHeaderThatClaimsTooMuchIsRefusedBeforeAnythingIsDecoded) {
  std::string flac = encode(kFlac, cosine(441, 100));
  flac[21] |= 0x0F;  // The top of the frame count: 64 billion.
  EXPECT_TRUE(failed_with(Sound::load(file_of(flac)), ErrorCode::TooLarge, "268435456 bytes"));
  EXPECT_TRUE(failed_with(Sound::stream(file_of(flac)), ErrorCode::TooLarge, "24 hours"));
  const auto wav = file_of(wav_bytes(cosine(441, 100)));
  EXPECT_TRUE(succeeded(Sound::load(wav, {.max_bytes = 800})));
  EXPECT_TRUE(failed_with(Sound::load(wav, {.max_bytes = 799}), ErrorCode::TooLarge));
}

TEST(SoundFiles, DamageAnywhereGivesAnErrorOrFiniteSound) {
  for (const int type : kFormats) {
    const std::string whole = encode(type, cosine(441, 2000));
    for (std::size_t place = 0; place < whole.size(); place += 1 + place / 8) {
      std::string damaged = whole;
      damaged[place] = static_cast<char>(~damaged[place]);
      const Result<Sound> sound = Sound::load(file_of(damaged), {.max_bytes = 1 << 20});
      if (!sound) {
        ASSERT_TRUE(sound.error().message.starts_with("sound: ")) << sound.error().message;
      } else if (sound->format().rate >= 8000) {
        ASSERT_TRUE(
            std::ranges::all_of(played(*sound, 500), [](float x) { return std::isfinite(x); }));
      }
    }
  }
}

TEST(Memory, AStreamsDoesNotDependOnItsLengthAndASteadyFrameAllocatesNothing) {
  std::vector<std::int64_t> sizes;
  for (const int seconds : {1, 60}) {
    const auto file = file_of(wav_bytes(Samples(seconds * 48000, 0.1F), {48000, 1}));
    Mixer mixer;
    const std::int64_t heap_before = live_heap().bytes;
    const Sound music = *Sound::stream(file);
    const Sound effect = tone(440, 500);
    int finished = 0;
    mixer.on_finished([&](const VoiceFinished&) { ++finished; });
    const Voice voice = *mixer.play(music, kExactLoop);
    Samples block(2 * 800);
    const std::uint64_t before = allocations_on_this_thread();
    for (int frame = 0; frame < 100; ++frame) {
      mixer.set_pan(voice, static_cast<float>(frame) / 100);
      (void)mixer.play(effect);
      mixer.commit();
      mixer.render(block);
      mixer.deliver_events();
    }
    EXPECT_EQ(allocations_on_this_thread(), before);
    EXPECT_EQ(finished, 100);
    sizes.push_back(live_heap().bytes - heap_before);
  }
  EXPECT_LT(sizes[0], 200'000);
  EXPECT_LT(std::abs(sizes[1] - sizes[0]), 8192);  // The allocator may round to a page.
}

}  // namespace
}  // namespace reprise::test
