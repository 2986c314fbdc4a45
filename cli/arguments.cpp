// The only file that includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <map>

#include "base/message.hpp"
#include "base/target.hpp"
#include "command.hpp"
#include "console.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;
using detail::fail;

std::string help(const Syntax& syntax) {
  constexpr std::size_t help_column = 24;
  std::string text = concat("Usage: ", syntax.usage, "\n\n", syntax.about, '\n');
  for (const FlagGroup& group : syntax.groups) {
    text += concat('\n', group.title, ":\n");
    for (const Flag& flag : group.flags) {
      std::string line = concat("  ", flag.name, ' ', flag.value, ' ');
      line.resize(std::max(line.size(), help_column), ' ');
      for (const char letter : flag.help) {
        line += letter;
        if (letter == '\n') line.append(help_column, ' ');
      }
      text += line + '\n';
    }
  }
  return concat(text, "\n-h or --help prints this; --version, the version and instruction set.\n",
                "\nExamples:\n", syntax.examples);
}

std::string version() {
  return concat("gridwalk " GRIDWALK_VERSION " (", detail::target_name(detail::default_target()),
                ")\n");
}

// Operands are taken from what CLI11 leaves over, as it would read a file named "[a,b]" as a list.
Words operands(const CLI::App& app) {
  Words words;
  bool past_flags = false;
  for (std::string& word : app.remaining()) {
    if (past_flags || word == "-" || !word.starts_with('-')) {
      words.push_back(std::move(word));
    } else if (word == "--") {
      past_flags = true;
    } else {
      fail(detail::quote(word), " is not a flag (see --help)");
    }
  }
  return words;
}

CLI::Option* declare(CLI::App& app, const Flag& flag) {
  const std::string name(flag.name);
  if (flag.value.empty()) return app.add_flag(name);
  return app.add_option(name)->take_all();
}

}  // namespace

std::optional<Words> parse_arguments(const Syntax& syntax, std::span<char* const> arguments) {
  struct Uses {
    const Flag* flag = nullptr;
    std::size_t taken = 0;
  };
  std::map<const CLI::Option*, Uses> uses;
  CLI::App app;
  app.allow_extras();
  app.set_version_flag("--version", version);
  for (const FlagGroup& group : syntax.groups) {
    for (const Flag& flag : group.flags) uses[declare(app, flag)].flag = &flag;
  }

  try {
    app.parse(Words(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    print(help(syntax));
    return std::nullopt;
  } catch (const CLI::CallForVersion& request) {
    print(request.what());
    return std::nullopt;
  } catch (const CLI::ArgumentMismatch&) {
    // Any word will do as a value, so only the last flag can lack one.
    fail(detail::escaped(arguments.back()), " needs a value (see --help)");
  } catch (const CLI::ParseError& error) {
    fail(detail::escaped(error.what()), " (see --help)");
  }

  Words words = operands(app);
  for (const CLI::Option* option : app.parse_order()) {
    if (!uses.contains(option)) continue;
    auto& [flag, taken] = uses.at(option);
    try {
      const std::string& value = option->results().at(taken++);
      if (flag->value.empty() && value != "true") fail("takes no value");
      flag->take(value);
    } catch (const Error& error) {
      fail(flag->name, ": ", error.what());
    }
  }
  return words;
}

}  // namespace gridwalk::cli
