// Files as recorders, pipes, tag editors and ffmpeg leave them.

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <ogg/ogg.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "mixer/encoded.h"
#include "support/allocation_counter.h"

namespace reprise::test {
namespace {

std::string little(std::uint64_t value, std::size_t count = 4) {
  return {reinterpret_cast<const char*>(&value), count};
}

// Loaded, after a check that a stream gives the same.
Samples samples_of(const std::string& bytes) {
  const Result<Sound> loaded = Sound::load(file_of(bytes));
  const Result<Sound> streamed = Sound::stream(file_of(bytes));
  EXPECT_TRUE(succeeded(loaded));
  EXPECT_TRUE(succeeded(streamed));
  if (!loaded || !streamed) return {};
  EXPECT_EQ(streamed->frames(), loaded->frames());
  Samples samples = played(*loaded, loaded->frames());
  EXPECT_TRUE(played(*streamed, loaded->frames()) == samples);
  return samples;
}

void expect_truncated(const std::string& bytes) {
  EXPECT_TRUE(failed_with(Sound::load(file_of(bytes)), ErrorCode::BadData, "truncated"));
  EXPECT_TRUE(failed_with(Sound::stream(file_of(bytes)), ErrorCode::BadData, "truncated"));
}

Samples noise(std::size_t frames) {
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  Samples samples(2 * frames);
  for (float& sample : samples) sample = static_cast<float>(random() % 1000) / 2000 - 0.25F;
  return samples;
}

std::string without_xing_frame(std::string mp3) {
  return mp3.erase(0, mp3.find("\xFF\xFB", mp3.find("LAME") + 36));
}

std::string id3_tag(const std::string& name, const std::string& body) {
  const auto size = [](std::size_t bytes) {
    return std::string{0, 0, static_cast<char>(bytes >> 7U), static_cast<char>(bytes & 127U)};
  };
  const std::string frame = name + size(body.size()) + std::string(2, '\0') + body;
  return std::string("ID3\4\0\0", 6) + size(frame.size()) + frame;
}

std::string itunes_tag(std::size_t before, std::size_t after, std::size_t own) {
  return id3_tag("COMM", std::string("\0engiTunSMPB\0", 13) +
                             fmt::format(" 00000000 {:08X} {:08X} {:016X}", before, after, own));
}

using Pages = std::vector<std::string>;

std::size_t header_bytes(std::string_view page) {
  return 27 + static_cast<unsigned char>(page[26]);
}

Pages pages_of(std::string_view ogg) {
  Pages pages;
  while (!ogg.empty()) {
    std::size_t size = header_bytes(ogg);
    for (const unsigned char segment : ogg.substr(27, size - 27)) size += segment;
    pages.emplace_back(ogg.substr(0, size));
    ogg.remove_prefix(size);
  }
  return pages;
}

std::string joined(Pages pages) {
  std::string ogg;
  for (std::string& bytes : pages) {
    auto* start = reinterpret_cast<unsigned char*>(bytes.data());
    const std::size_t header = header_bytes(bytes);
    ogg_page page{start, static_cast<long>(header), start + header,
                  static_cast<long>(bytes.size() - header)};
    ogg_page_checksum_set(&page);
    ogg += bytes;
  }
  return ogg;
}

std::int64_t timestamp_of(const std::string& page) {
  std::int64_t ticks = 0;
  std::copy_n(&page[6], 8, reinterpret_cast<char*>(&ticks));
  return ticks;
}

TEST(OddFiles, AnMp3InsideAWavPlaysWhole) {
  const std::string tagged = encode(kMp3, noise(20000));
  for (const std::string& mp3 : {tagged, without_xing_frame(tagged)}) {
    std::string wav = wav_bytes({}) + mp3;
    wav.replace(20, 2, little(0x55, 2)).replace(40, 4, little(mp3.size()));
    wav += std::string(mp3.size() % 2, '\0') + "LIST" + little(4) + "INFO";
    wav.replace(4, 4, little(wav.size() - 8));
    EXPECT_TRUE(samples_of(wav) == samples_of(mp3));
    expect_truncated(wav.substr(0, wav.size() / 2));
  }
}

TEST(OddFiles, AnMp3LosesThePaddingThatItunesNotes) {
  const std::string tagged = encode(kMp3, noise(24000));
  const Samples gapless = samples_of(tagged);
  const std::string bare = without_xing_frame(tagged);
  const Samples padded = samples_of(bare);
  const std::size_t after = padded.size() / 2 - 576 - 24000;
  const std::string itunes = itunes_tag(576, after, 24000) + bare;
  EXPECT_EQ(gapless.size(), 2U * 24000);
  EXPECT_TRUE(samples_of(itunes) == gapless);
  expect_truncated(itunes.substr(0, itunes.size() / 2));
  // As copied from the AAC file that it was converted from.
  EXPECT_TRUE(samples_of(itunes_tag(2112, 512, 24000) + bare) == padded);
  EXPECT_TRUE(samples_of(itunes_tag(2112, 512, 24000) + tagged) == gapless);
}

TEST(OddFiles, AnMp3MayNameItsLoop) {
  const std::string tag = id3_tag("TXXX", std::string("\0LOOPSTART\0"
                                                      "100",
                                                      14));
  EXPECT_EQ(Sound::load(file_of(tag + encode(kMp3, noise(3000))))->loop(), (LoopPoints{100, 3000}));
}

TEST(OddFiles, WhatLiesAroundAnMp3ChangesNothing) {
  const std::string mp3 = without_xing_frame(encode(kMp3, noise(20000)));
  const Samples expected = samples_of(mp3);
  const std::string picture = mp3.substr(0, 3000);  // The worst that one could hold.
  const std::string ape = picture + "APETAGEX" + little(2000) + little(picture.size() + 32) +
                          little(1) + std::string(12, '\0');
  for (const std::string& file :
       {std::string(417, '\0') + mp3, std::string(100000, '\0') + mp3, "ICY 200 OK\r\n\r\n" + mp3,
        mp3 + std::string(5000, '\0'), mp3 + ape, mp3 + ape + "TAG" + std::string(125, ' ')}) {
    EXPECT_TRUE(samples_of(file) == expected) << file.size();
  }
}

TEST(OddFiles, OtherDataIsNotTakenForAnMp3) {
  std::string table = "ELF";
  for (int row = 0; row < 20000; ++row) table += "\xFF\xFF\x10\x01";
  for (const std::string& bytes : {table, wav_bytes(noise(50000)).substr(44)}) {
    EXPECT_TRUE(failed_with(Sound::load(file_of(bytes)), ErrorCode::BadData, "not a WAV"));
  }
}

TEST(OddFiles, AnOggFileMayHoldACoverAndLackItsEndFlag) {
  for (const int type : {kVorbis, kOpus}) {
    const std::string plain = encode(type, noise(60000));
    const Samples expected = samples_of(plain);
    Pages pages = pages_of(plain);
    pages.back()[5] &= ~4;
    EXPECT_TRUE(samples_of(joined(pages)) == expected);

    const auto cover_page = [](char flags, int number) {
      return std::string("OggS\0", 5) + flags + little(64, 8) + little(7) + little(number) +
             little(0) + "\1\7\x80theora";
    };
    pages.insert(pages.begin(), cover_page(2, 0));
    pages.insert(pages.begin() + 3, cover_page(4, 1));
    EXPECT_TRUE(samples_of(joined(pages)) == expected);
  }
}

TEST(OddFiles, AnOggFileThatWasTrimmedOrRecordedKeepsItsPlace) {
  for (const int type : {kVorbis, kOpus}) {
    SCOPED_TRACE(type);
    const std::string plain = encode(type, noise(150000));
    const Samples whole = samples_of(plain);
    const auto moved_by = [&](std::int64_t ticks) {
      Pages pages = pages_of(plain);
      for (std::string& page : pages) {
        if (timestamp_of(page) <= 0) continue;
        page.replace(6, 8, little(timestamp_of(page) + ticks, 8));
        if (ticks > 0) page[19] = 9;  // A broadcast's page numbers jump too.
      }
      return joined(pages);
    };
    EXPECT_TRUE(samples_of(moved_by(-3000)) == Samples(whole.begin() + 6000, whole.end()));
    EXPECT_TRUE(samples_of(moved_by(48'000'000)) == whole);

    Pages pages = pages_of(plain);
    pages.erase(pages.end() - 2);
    EXPECT_TRUE(failed_with(Sound::stream(file_of(joined(pages))), ErrorCode::BadData, "missing"));
  }
}

TEST(OddFiles, DamageToAnyPageOfAnOggFileIsAnError) {
  for (const int type : {kVorbis, kOpus}) {
    const std::string whole = encode(type, noise(150000));
    std::size_t page_end = 0;
    for (const std::string& page : pages_of(whole)) {
      page_end += page.size();
      SCOPED_TRACE(fmt::format("{:x}, the page that ends at {}", type, page_end));
      std::string damaged = whole;
      damaged[page_end - 1] ^= 1;
      EXPECT_FALSE(Sound::load(file_of(damaged)));
      EXPECT_FALSE(Sound::stream(file_of(damaged)));
    }
  }
}

TEST(OddFiles, AStreamLoopsFromTheMiddleWithoutAClick) {
  for (const int type : kFormats) {
    const auto file = file_of(encode(type, noise(120000)));
    const LoopPoints loop{110001, 115000};
    const PlayOptions options{.loop = true, .from = 2.3, .fade_in = 0};
    Samples difference = played(*Sound::stream(file, loop), 12000, options);
    std::ranges::transform(difference, played(*Sound::load(file, {.loop = loop}), 12000, options),
                           difference.begin(), std::minus());
    EXPECT_LT(peak(difference), 1e-4) << std::hex << type;
  }
}

TEST(OddFiles, ALengthThatWasNeverFilledInIsNoTruncation) {
  const std::string wav = wav_bytes(noise(100));
  const Samples expected = samples_of(wav);
  const std::pair<std::uint64_t, std::uint64_t> outer_and_inner[] = {{0, 0},
                                                                     {36, 0},
                                                                     {wav.size() - 8, 0},
                                                                     {0x7FFFFFFF, 0x7FFFFFD3},
                                                                     {0x80000024, 0x80000000},
                                                                     {880, wav.size()}};
  for (const auto& [outer, inner] : outer_and_inner) {
    EXPECT_EQ(
        samples_of(std::string(wav).replace(4, 4, little(outer)).replace(40, 4, little(inner))),
        expected);
  }
  std::string empty = wav_bytes({}) + "LIST" + little(12) + "INFOINAM" + little(0);
  empty.replace(4, 4, little(empty.size() - 8));
  EXPECT_TRUE(failed_with(Sound::load(file_of(empty)), ErrorCode::BadData, "no sound"));

  std::string rf64 = encode(SF_FORMAT_RF64 | SF_FORMAT_FLOAT, noise(100));
  EXPECT_EQ(samples_of(rf64.replace(20, 24, std::string(24, '\0'))), expected);

  std::string aiff = encode(SF_FORMAT_AIFF | SF_FORMAT_FLOAT, noise(100));
  aiff.replace(4, 4, little(0)).replace(aiff.find("SSND") + 4, 4, little(0));
  EXPECT_EQ(samples_of(aiff.replace(aiff.find("COMM") + 10, 4, little(0))), expected);

  std::string flac = encode(kFlac, noise(10000));
  const Samples from_flac = samples_of(flac);
  EXPECT_TRUE(samples_of(flac.replace(22, 4, little(0))) == from_flac);
  expect_truncated(flac.substr(0, flac.size() - 40));
}

TEST(OddFiles, AFileThatLacksOnlyItsLastBytesIsRefused) {
  for (const int type : kFormats) {
    SCOPED_TRACE(type);
    const std::string whole = encode(type, noise(24000));
    expect_truncated(whole.substr(0, whole.size() - 20));
  }
}

TEST(OddFiles, AnAuCafOrWave64FileIsRefusedIfCutAndPlaysIfPiped) {
  const struct {
    int type;
    const char* before_size;
    std::size_t gap;
    std::string placeholder;  // As ffmpeg writes it.
  } rows[] = {{SF_FORMAT_AU, ".snd", 8, little(-1)},
              {SF_FORMAT_AU | SF_ENDIAN_LITTLE, "dns.", 8, little(-1)},
              {SF_FORMAT_CAF, "data", 4, little(-1, 8)},
              {SF_FORMAT_W64, "data", 16, little(INT64_MAX, 8)}};
  for (const auto& [type, before_size, gap, placeholder] : rows) {
    SCOPED_TRACE(type);
    std::string whole = encode(type | SF_FORMAT_PCM_16, noise(5000));
    const Samples expected = samples_of(whole);
    EXPECT_EQ(expected.size(), 2U * 5000);
    for (const std::size_t lost : {4, 10000})
      expect_truncated(whole.substr(0, whole.size() - lost));
    whole.replace(whole.find(before_size) + gap, placeholder.size(), placeholder);
    EXPECT_TRUE(samples_of(whole) == expected);
  }
}

TEST(OddFiles, AnMp3ThatEndsInAFrameIsCutUnlessItIsABroadcastOrEndsWithATag) {
  const std::string tagged = encode(kMp3, cosine(441, 48000));
  const std::string bare = without_xing_frame(tagged);
  const std::string cut = bare.substr(0, bare.size() - 20);
  expect_truncated(cut);
  expect_truncated(id3_tag("TIT2", "title") + cut);
  expect_truncated(tagged + cut);
  const std::size_t later_frame = cut.find("\xFF\xFB", cut.size() / 3);
  for (const std::string& file : {cut.substr(later_frame), cut.substr(later_frame - 10),
                                  cut + "TAG" + std::string(125, ' '), bare + "\xFF\xFF\xFF\xFF"}) {
    EXPECT_GT(samples_of(file).size(), 2U * 20000);
  }
}

TEST(OddFiles, AnOggFileThatEndsInAPageOrAPacketIsCutUnlessItIsABroadcast) {
  for (const int type : {kVorbis, kOpus}) {
    SCOPED_TRACE(type);
    const Pages whole = pages_of(encode(type, noise(250000)));
    Pages pages(whole.begin(), whole.end() - 1);
    std::string& last = pages.back();
    last = last.substr(0, 26) + "\1\xFF" + last.substr(header_bytes(last), 255);
    expect_truncated(joined(pages));

    pages = whole;
    pages.erase(pages.begin() + 2);
    const std::string broadcast = joined(pages);
    EXPECT_GT(samples_of(broadcast.substr(0, broadcast.size() - 20)).size(), 2U * 100000);
  }
}

TEST(OddFiles, AFlacFileThatFfmpegTrimmedPlaysWhatItHolds) {
  // Its frames are those of a longer file, whose header it keeps.
  std::string flac = encode(kFlac, noise(8192));
  const Samples expected = samples_of(flac);
  flac[23] = 1;
  expect_truncated(flac);
  flac.replace(flac.find("reference"), 4, "Lavf");
  EXPECT_TRUE(samples_of(flac) == expected);
  expect_truncated(flac.substr(0, flac.size() - 40));
}

TEST(OddFiles, AWavOfAnEncodingThatNoDecoderHasNamesIt) {
  const std::string yamaha_adpcm = wav_bytes(noise(100)).replace(20, 2, little(0x20, 2));
  EXPECT_TRUE(failed_with(Sound::load(file_of(yamaha_adpcm)), ErrorCode::Unsupported, "0x0020"));
}

// A Vorbis file whose setup header begins with so many more codebooks, each of 2^depth codewords.
std::string with_codebooks(int count, int dimensions, int depth) {
  Pages pages = pages_of(encode(kVorbis, noise(100)));
  const std::string setup = pages[1].substr(pages[1].find("\5vorbis"));
  oggpack_buffer bits;
  oggpack_writeinit(&bits);
  const auto put = [&](std::initializer_list<std::pair<unsigned long, int>> fields) {
    for (const auto& [value, width] : fields) oggpack_write(&bits, value, width);
  };
  for (const unsigned char byte : setup.substr(0, 7)) put({{byte, 8}});
  put({{static_cast<unsigned char>(setup[7]) + count, 8}});
  for (int book = 0; book < count; ++book) {
    put({{0x564342, 24}, {dimensions, 16}, {1 << depth, 24}, {1, 1}, {depth - 1, 5}});
    put({{1 << depth, depth + 1}, {1, 4}, {0, 32}, {0, 32}, {0, 5}});
    const int values = dimensions == 0 ? 0 : static_cast<int>(std::exp2(1.0 * depth / dimensions));
    for (int value = 0; value < values; ++value) put({{0, 1}});
  }
  for (const unsigned char byte : setup.substr(8)) put({{byte, 8}});

  ogg_stream_state stream;
  ogg_stream_init(&stream, 1);
  std::string file;
  for (std::string body : {pages[0].substr(28), "\3vorbis" + little(0, 8) + "\1",
                           std::string(bits.buffer, bits.buffer + oggpack_bytes(&bits))}) {
    ogg_packet packet{reinterpret_cast<unsigned char*>(body.data()),
                      static_cast<long>(body.size())};
    ogg_stream_packetin(&stream, &packet);
    for (ogg_page page; ogg_stream_flush(&stream, &page) != 0;) {
      file.append(page.header, page.header + page.header_len);
      file.append(page.body, page.body + page.body_len);
    }
  }
  ogg_stream_clear(&stream);
  oggpack_writeclear(&bits);
  return file;
}

TEST(OddFiles, AVorbisHeaderCannotAskForMuchStackHeapOrTime) {
  for (const std::string& file :
       {with_codebooks(1, 2, 20), with_codebooks(100, 255, 15), with_codebooks(1, 0, 4)}) {
    EXPECT_LT(file.size(), 10000U);
    EXPECT_TRUE(failed_with(Sound::load(file_of(file)), ErrorCode::BadData, "codebooks"));
  }
}

TEST(OddFiles, VorbisIsNotEnteredWithoutTheMemoryThatItNeeds) {
  const auto file = file_of(encode(kVorbis, noise(100)));
  limit_heap(live_heap().bytes + 900'000);
  const Result<Sound> starved = Sound::load(file);
  limit_heap(live_heap().bytes + 2'000'000);
  const Result<Sound> fed = Sound::load(file);
  limit_heap(0);
  EXPECT_TRUE(failed_with(starved, ErrorCode::Full, "memory"));
  EXPECT_TRUE(succeeded(fed));
}

TEST(OddFiles, EveryEncodingOfLibsndfilePlaysAsItDecodesIt) {
  for (const int type : {SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
                         SF_FORMAT_WAV | SF_FORMAT_GSM610, SF_FORMAT_WAVEX | SF_FORMAT_ULAW,
                         SF_FORMAT_AIFF | SF_FORMAT_ALAW, SF_FORMAT_W64 | SF_FORMAT_PCM_24,
                         SF_FORMAT_CAF | SF_FORMAT_ALAC_16, SF_FORMAT_AU | SF_FORMAT_G721_32,
                         SF_FORMAT_FLAC | SF_FORMAT_PCM_S8, SF_FORMAT_FLAC | SF_FORMAT_PCM_24}) {
    SCOPED_TRACE(type);
    const AudioFormat format{8000, 1};
    const std::string bytes = encode(type, cosine(441, 3000, format), format);
    const TempDir folder;
    SF_INFO info{};
    SNDFILE* file = sf_open(folder.write("sound", bytes).c_str(), SFM_READ, &info);
    Samples expected(info.frames);
    sf_readf_float(file, expected.data(), info.frames);
    sf_close(file);
    EXPECT_TRUE(samples_of(bytes) == played(*Sound::from_samples(expected, format), info.frames));
  }
}

TEST(OddFiles, SevenPointOneIsMixedDownInEachFormatsOwnOrder) {
  const auto sides = [](int type) {
    std::string heard;
    for (int channel = 0; channel < 8; ++channel) {
      Samples samples = cosine(440, 4800, {48000, 8});
      for (int i = 0; i < std::ssize(samples); ++i) samples[i] *= i % 8 == channel ? 1 : 0;
      const Samples out = played(*Sound::load(file_of(encode(type, samples, {48000, 8}))), 2401);
      heard += "-LRC"[(out[4800] > 0.2 ? 1 : 0) + (out[4801] > 0.2 ? 2 : 0)];
    }
    return heard;
  };
  EXPECT_EQ(sides(kFlac), "LRC-LRLR");
  EXPECT_EQ(sides(kVorbis), "LCRLRLR-");
}

}  // namespace
}  // namespace reprise::test
