// The manual's samples are excerpts of files that the build compiles, and its links lead somewhere.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "support/paths.h"

namespace reprise::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pages() {
  std::vector<fs::path> found = {source_path("README.md")};
  for (const fs::path& path : fs::directory_iterator(source_path("docs"))) {
    if (path.extension() == ".md") found.push_back(path);
  }
  return found;
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

// Each text between `open` and the next `close`.
std::vector<std::string> between(const std::string& text, const std::string& open,
                                 const std::string& close) {
  std::vector<std::string> parts;
  for (auto at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
    at += open.size();
    parts.push_back(text.substr(at, text.find(close, at) - at));
  }
  return parts;
}

TEST(ManualTest, EverySampleIsCompiled) {
  std::vector<std::string> sources;
  for (const char* folder : {"examples", "hosts", "tests"}) {
    for (const fs::path& path : fs::recursive_directory_iterator(source_path(folder))) {
      const fs::path type = path.extension();
      if (type == ".c" || type == ".cpp" || type == ".h" || type == ".java" || type == ".kt") {
        sources.push_back(without_spaces(read_file(path)));
      }
    }
  }
  int samples = 0;
  for (const fs::path& page : pages()) {
    for (const std::string language : {"c", "cpp", "c++", "java", "kotlin"}) {
      for (const std::string& sample : between(read_file(page), "```" + language + "\n", "```")) {
        const std::string wanted = without_spaces(sample);
        EXPECT_TRUE(std::ranges::any_of(
            sources, [&](const std::string& it) { return it.find(wanted) != std::string::npos; }))
            << page << " has a sample that is in no file under examples/, hosts/ or tests/:\n"
            << sample;
        ++samples;
      }
    }
  }
  EXPECT_GT(samples, 5);
}

// GitHub's names for a page's headings.
std::vector<std::string> anchors(const fs::path& page) {
  std::vector<std::string> names;
  std::istringstream lines(read_file(page));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#')) continue;
    std::string& name = names.emplace_back();
    for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
      if (letter == ' ' || letter == '-') name += '-';
      if (std::isalnum(letter) != 0 || letter == '_')
        name += static_cast<char>(std::tolower(letter));
    }
  }
  return names;
}

TEST(ManualTest, EveryLinkLeadsSomewhereAndTheReadmeListsEveryPage) {
  const std::string readme = read_file(source_path("README.md"));
  for (const fs::path& page : pages()) {
    const std::string name = page.filename();
    EXPECT_TRUE(name == "README.md" || readme.find("(docs/" + name + ")") != std::string::npos)
        << name;
    std::string prose = read_file(page);
    while (prose.find("```") != std::string::npos) {
      const auto start = prose.find("```");
      prose.erase(start, std::min(prose.find("```", start + 3), prose.size()) + 3 - start);
    }
    for (const std::string& link : between(prose, "](", ")")) {
      if (link.starts_with("http")) continue;
      const auto hash = link.find('#');
      const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      EXPECT_TRUE(exists(target)) << page << ": " << link;
      if (hash == std::string::npos) continue;
      EXPECT_GT(std::ranges::count(anchors(target), link.substr(hash + 1)), 0)
          << page << ": " << link;
    }
  }
}

}  // namespace
}  // namespace reprise::test
