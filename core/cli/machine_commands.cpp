#include "base/units.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "contract/vertex.h"

namespace trainyard {
namespace {

Exit showMachineTypes(const Invocation& call, const std::vector<api::MachineType>& types)
{
    return call.show(types, [&] {
        std::vector<Strings> rows{{"TYPE", "CPUS", "MEMORY", "GPUS", "TARGET", "FROM"}};
        for (const auto& [name, amounts, own] : types) {
            const auto each = [family =
                                   name.ends_with("-N") || name.ends_with("-Ng")](const std::string& amount) {
                return family && amount != "0" ? "N × " + amount : amount;
            };
            rows.push_back({name, amounts.cpus ? each(toText(*amounts.cpus)) : "",
                            amounts.memory ? each(bytesText(*amounts.memory)) : "",
                            amounts.gpus ? each(toText(*amounts.gpus)) : "", amounts.target,
                            own ? "you" : "Google's figures"});
        }
        return alignedRows(rows);
    });
}

Exit setMachineTypeCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    api::MachineAmounts amounts{.target = arguments.text("--target")};
    for (const auto& [flag, amount] : {std::pair("--cpus", &amounts.cpus), {"--gpus", &amounts.gpus}}) {
        if (const auto count = arguments.whole(flag))
            *amount = static_cast<int>(std::clamp<std::int64_t>(*count, -1, INT32_MAX));
    }
    amounts.memory = parseBytes(arguments.text("--memory"));
    if (arguments.has("--memory") && !amounts.memory)
        throw badInput(
            phrase("--memory must be a size such as 16GB, not '%1'.", shortened(arguments.text("--memory"))));
    return showMachineTypes(call, call.client.call(api::setMachineType, {arguments.text("TYPE"), amounts}));
}

} // namespace

void addMachineCommands(const Grammar& root)
{
    const Grammar machines =
        root.group("machines", "What Vertex AI's machine and accelerator types stand for");
    const auto* type = "Such as n1-standard-8, a2-highgpu-Ng for a family, or NVIDIA_TESLA_T4";
    machines.command("list", "Show the table", [](const Invocation& call) {
        return showMachineTypes(call, call.client.call(api::listMachineTypes));
    });
    machines.command("set", "Add a row, or replace one of your own", setMachineTypeCommand)
        .takes("TYPE", type)
        .takes("--cpus", "For each replica")
        .takes("--memory", "For each replica, such as 16GB")
        .takes("--gpus", "For each replica, or for each accelerator of that type")
        .takes("--target", "Where jobs of that type run");
    machines
        .command("reset", "Remove one of your own rows",
                 [](const Invocation& call) {
                     return showMachineTypes(
                         call, call.client.call(api::resetMachineType, {call.arguments.text("TYPE")}));
                 })
        .takes("TYPE", type);
}

} // namespace trainyard
