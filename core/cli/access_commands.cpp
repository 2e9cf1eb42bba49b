#include "cli/grammar.h"
#include "cli/terminal.h"
#include "client/tunnel_client.h"

#include <iostream>

#include <termios.h>
#include <unistd.h>

namespace trainyard {
namespace {

// Never from an argument, which other users can see.
std::string readHidden(const char* prompt)
{
    termios before{};
    std::string text;
    if (::tcgetattr(STDIN_FILENO, &before) == 0) {
        termios silent = before;
        silent.c_lflag &= ~static_cast<tcflag_t>(ECHO);
        ::tcsetattr(STDIN_FILENO, TCSANOW, &silent);
        std::cerr << prompt;
        std::getline(std::cin, text);
        ::tcsetattr(STDIN_FILENO, TCSANOW, &before);
        std::cerr << '\n';
    } else {
        text.assign(std::istreambuf_iterator<char>(std::cin), {});
    }
    while (text.ends_with('\n') || text.ends_with('\r'))
        text.pop_back();
    return text;
}

Exit showNames(const Invocation& call, const ApiCall& request)
{
    const Json names = call.client.call(request);
    return call.show(names,
                     [&] { return names.empty() ? "There are none." : join(names.get<Strings>(), "\n"); });
}

Exit showTokens(const Invocation& call, const ApiCall& request)
{
    const Json tokens = call.client.call(request);
    return call.show(tokens, [&] {
        std::vector<Strings> rows{{"NAME", "ROLE", "CREATED"}};
        for (const auto& token : tokens)
            rows.push_back({token.at("name"), token.at("role"), timeText(token.at("created"))});
        return alignedRows(rows);
    });
}

Exit addTokenCommand(const Invocation& call)
{
    const Json added =
        call.client.call({"PUT",
                          {"tokens", call.arguments.text("NAME")},
                          {},
                          {{"role", call.arguments.text("--role")}, {"token", randomHex(64)}}});
    return call.show(added, [&] { return plainText(added.at("token")); });
}

Exit auditCommand(const Invocation& call)
{
    const Json entries =
        call.client.call({.path = {"audit"}, .query = {{"limit", call.arguments.text("--limit")}}});
    return call.show(entries, [&] {
        std::vector<Strings> rows{{"TIME", "WHO", "ROLE", "STATUS", "REQUEST"}};
        for (const auto& entry : entries) {
            // A path may hold control characters.
            const std::string path = jsonText(entry.at("path"));
            rows.push_back({timeText(entry.at("time")), entry.at("caller"), entry.at("role"),
                            plainText(entry.at("status")),
                            phrase("%1 %2", plainText(entry.at("method")), path.substr(1, path.size() - 2))});
        }
        return alignedRows(rows);
    });
}

Exit protectCommand(const char* method, const Invocation& call)
{
    if (!call.arguments.has("ALIAS"))
        return showNames(call, {.path = {"protected-aliases"}});
    const Strings parts = split(call.arguments.text("ALIAS"), '@');
    if (parts.size() != 2)
        throw badInput("Write the alias as MODEL@ALIAS, such as churn@champion.");
    return showNames(call, {method, {"registered-models", parts[0], "aliases", parts[1], "protection"}});
}

Exit connectCommand(const Invocation& call)
{
    const Arguments& given = call.arguments;
    RemoteEngine remote{
        .host = given.text("HOST"),
        .sshConfig = given.has("--ssh-config") ? fs::absolute(given.text("--ssh-config")).native() : "",
        .workspace = given.text("--remote-workspace")};
    if (given.has("--port")) {
        const auto port = parseInteger(given.text("--port")).value_or(0);
        if (port < 1 || port > UINT16_MAX)
            throw badInput(
                "--port is the number that ends the `url` of `trainyard engine status` on that machine.");
        remote.port = static_cast<int>(port);
        remote.token = trimmed(readHidden("Token: "));
    } else {
        remote.program = given.has("--program") ? given.text("--program") : "trainyard";
        remote.token = remote.ask({"tokens", "add", "ssh-" + randomHex(6), "--role", "admin"}).at("token");
        if (const std::string fault = remote.enableLingering(); !fault.empty())
            printLine(fault, stderr);
    }
    // Tried apart, so that a failure leaves the workspace as it was.
    const TemporaryPath trial(fs::temp_directory_path());
    remote.write(Workspace::locate(trial.path()));
    Json caller = EngineClient(Workspace::locate(trial.path()), [](const std::string& text) {
                      printLine(text, stderr);
                  }).call({.path = {"caller"}});
    remote.write(call.client.workspace());
    caller["host"] = remote.host;
    return call.show(caller, [&] {
        return phrase("Connected to the engine on %1, as %2 (%3). The window and all commands use it until "
                      "`trainyard disconnect`.",
                      remote.host, plainText(caller.at("name")), plainText(caller.at("role")));
    });
}

Exit disconnectCommand(const Invocation& call)
{
    const bool was = fs::remove(RemoteEngine::fileIn(call.client.workspace()));
    return call.show({{"disconnected", was}},
                     [&] { return was ? "Back on this machine's engine." : "It was not connected."; });
}

void addSecretCommands(const Grammar& secrets)
{
    secrets.command("list", "List their names",
                    [](const Invocation& call) { return showNames(call, {.path = {"secrets"}}); });
    secrets
        .command("set", "Set one, from standard input",
                 [](const Invocation& call) {
                     return showNames(call, {"PUT",
                                             {"secrets", call.arguments.text("NAME")},
                                             {},
                                             {{"value", readHidden("Value: ")}}});
                 })
        .takes("NAME", "The secret");
    secrets
        .command("remove", "Remove one",
                 [](const Invocation& call) {
                     return showNames(call, {"DELETE", {"secrets", call.arguments.text("NAME")}});
                 })
        .takes("NAME", "The secret");
}

} // namespace

void addAccessCommands(const Grammar& root)
{
    addSecretCommands(root.group("secrets", "Keep values that steps get by name"));
    const Grammar tokens = root.group("tokens", "Let others use this engine");
    tokens.command("list", "List them",
                   [](const Invocation& call) { return showTokens(call, {.path = {"tokens"}}); });
    tokens.command("add", "Make one, and print it this once", addTokenCommand)
        .takes("NAME", "Whose it is")
        .takes("--role", "viewer, runner, promoter or admin", Grammar::Need::Required);
    tokens
        .command("revoke", "Revoke one",
                 [](const Invocation& call) {
                     return showTokens(call, {"DELETE", {"tokens", call.arguments.text("NAME")}});
                 })
        .takes("NAME", "The token");
    root.command("audit", "Show who changed what, and what was refused", auditCommand)
        .takes("--limit", "At most this many; 100 by default");
    const Grammar models = root.group("models");
    models
        .command("protect", "Let only promoters move an alias, or list those that are so",
                 std::bind_front(protectCommand, "PUT"))
        .takes("ALIAS", "MODEL@ALIAS", Grammar::Need::Optional);
    models.command("unprotect", "Let runners move it again", std::bind_front(protectCommand, "DELETE"))
        .takes("ALIAS", "MODEL@ALIAS");
    root.command("connect", "Use an engine on another machine, through SSH", connectCommand)
        .takes("HOST", "As ssh knows it")
        .takes("--ssh-config", "A file to use in place of ~/.ssh/config")
        .takes("--port", "The port of another user's engine. Its token is read from standard input")
        .takes("--remote-workspace", "Of your own engine there, unless it is the usual one")
        .takes("--program", "Where trainyard is there, unless it is on the PATH");
    root.command("disconnect", "Go back to this machine's engine", disconnectCommand);
}

} // namespace trainyard
