#include "simulator/link/elf_file.h"

#include <elf.h>
#include <link.h>

#include <cstring>

// The linker puts this at the header of the file that this code is part of.
extern "C" const ElfW(Ehdr) __ehdr_start;  // NOLINT(bugprone-reserved-identifier)

namespace reprise::sim {
namespace {

using Section = ElfW(Shdr);

#ifdef __LP64__
using Relocation = Elf64_Rela;
constexpr unsigned relocations_type = SHT_RELA;
std::size_t symbol_of(const Relocation& relocation) { return ELF64_R_SYM(relocation.r_info); }
#else
using Relocation = Elf32_Rel;
constexpr unsigned relocations_type = SHT_REL;
std::size_t symbol_of(const Relocation& relocation) { return ELF32_R_SYM(relocation.r_info); }
#endif

// Empty where it would lie outside `bytes`.
std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) return {};
  return bytes.substr(offset, size);
}

template <class Record>
std::vector<Record> records_in(std::string_view bytes) {
  std::vector<Record> records(bytes.size() / sizeof(Record));
  bytes.copy(reinterpret_cast<char*>(records.data()), records.size() * sizeof(Record));
  return records;
}

std::string_view name_at(std::string_view names, std::size_t offset) {
  constexpr std::size_t longest = 256;
  if (offset >= names.size()) return {};
  const std::string_view rest = names.substr(offset, longest);
  return rest.substr(0, rest.find('\0'));
}

// The first section of a type, as records, with the names that they point into.
template <class Record>
std::pair<std::vector<Record>, std::string_view> table_of(std::string_view bytes,
                                                          const std::vector<Section>& sections,
                                                          unsigned type) {
  for (const Section& section : sections) {
    if (section.sh_type != type || section.sh_link >= sections.size()) continue;
    const Section& names = sections[section.sh_link];
    return {records_in<Record>(slice(bytes, section.sh_offset, section.sh_size)),
            slice(bytes, names.sh_offset, names.sh_size)};
  }
  return {};
}

}  // namespace

std::optional<ElfFile> parse_elf(std::string_view bytes) {
  const auto headers = records_in<ElfW(Ehdr)>(slice(bytes, 0, sizeof(ElfW(Ehdr))));
  if (headers.empty() || !bytes.starts_with(ELFMAG)) return std::nullopt;
  const auto& header = headers.front();

  ElfFile file;
  file.for_this_processor = header.e_machine == __ehdr_start.e_machine &&
                            header.e_ident[EI_CLASS] == __ehdr_start.e_ident[EI_CLASS];
  if (!file.for_this_processor) return file;

  const auto sections =
      records_in<Section>(slice(bytes, header.e_shoff, header.e_shnum * sizeof(Section)));
  file.cut_short = sections.size() != header.e_shnum;
  const auto [entries, libraries] = table_of<ElfW(Dyn)>(bytes, sections, SHT_DYNAMIC);
  for (const auto& entry : entries) {
    // glibc's has a version in its name.
    if (entry.d_tag == DT_NEEDED && name_at(libraries, entry.d_un.d_val) == "libc.so") {
      file.for_android = true;
    }
  }
  const auto [symbols, names] = table_of<ElfW(Sym)>(bytes, sections, SHT_DYNSYM);
  for (const auto& symbol : symbols) {
    if (symbol.st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL) {
      file.imports.emplace_back(name_at(names, symbol.st_name));
    }
  }
  // Linkers make two such tables, and the limit keeps a damaged file from taking long.
  int tables = 0;
  for (const Section& section : sections) {
    if (section.sh_type != relocations_type || (section.sh_flags & SHF_ALLOC) == 0 || ++tables > 4)
      continue;
    for (const auto& relocation :
         records_in<Relocation>(slice(bytes, section.sh_offset, section.sh_size))) {
      const std::size_t index = symbol_of(relocation);
      if (index < symbols.size() && name_at(names, symbols[index].st_name) == "dlsym") {
        file.dlsym_slots.push_back(relocation.r_offset);
      }
    }
  }
  return file;
}

}  // namespace reprise::sim
