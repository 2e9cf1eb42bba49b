#include "features/vertex/machines.h"

#include "contract/hosts.h"
#include "contract/vertex.h"
#include "pipeline/names.h"
#include "scheduler/capacity.h"

#include <QRegularExpression>

namespace trainyard::vertex {
namespace {

constexpr auto kMachineTypes = "machineTypes";

std::vector<api::MachineType> googleTypes()
{
    const auto type = [](std::string name, int cpus, double gibibytes, int gpus = 0) {
        return api::MachineType{std::move(name), api::MachineAmounts{cpus, gibibytes * 0x1p30, gpus}};
    };
    return {
        type("n1-standard-N", 1, 3.75),  type("n1-highmem-N", 1, 6.5),     type("n1-highcpu-N", 1, 0.9),
        type("*-standard-N", 1, 4),      type("*-highmem-N", 1, 8),        type("*-highcpu-N", 1, 1),
        type("*-ultramem-N", 1, 24),     type("a2-highgpu-Ng", 12, 85, 1), type("a2-ultragpu-Ng", 12, 170, 1),
        type("a2-megagpu-Ng", 6, 85, 1), type("a3-*-Ng", 26, 234, 1)};
}

// The user's own come first.
std::vector<api::MachineType> machineTypes(const Resources& resources)
{
    std::vector<api::MachineType> types;
    for (const auto& own : resources.all(kMachineTypes))
        types.push_back({own.id, api::decode<api::MachineAmounts>(own.body), true});
    std::ranges::move(googleTypes(), std::back_inserter(types));
    return types;
}

// Returns the number that N stands for, 1 for a name without one, and 0 if the name does not fit.
int factorIn(const std::string& name, const std::string& pattern)
{
    static const QRegularExpression number(R"((?<=-)N(?=g?$))");
    const QString expression = QRegularExpression::escape(QString::fromStdString(pattern))
                                   .replace("\\*", ".+")
                                   .replace(number, "(\\d{1,4})");
    const auto match = QRegularExpression(QRegularExpression::anchoredPattern(expression))
                           .match(QString::fromStdString(name));
    return !match.hasMatch() ? 0 : match.lastCapturedIndex() > 0 ? match.captured(1).toInt() : 1;
}

// Each amount comes from the first type that fits and has it.
api::MachineAmounts amountsOf(const std::vector<api::MachineType>& types, const std::string& name)
{
    api::MachineAmounts amounts;
    for (const auto& type : types) {
        const int factor = factorIn(name, type.name);
        const auto fill = [factor](auto& amount, const auto& given) {
            if (factor > 0 && !amount && given)
                amount = *given * factor;
        };
        fill(amounts.cpus, type.amounts.cpus);
        fill(amounts.memory, type.amounts.memory);
        fill(amounts.gpus, type.amounts.gpus);
        if (factor > 0 && amounts.target.empty())
            amounts.target = type.amounts.target;
    }
    return amounts;
}

std::vector<api::MachineType> listMachineTypes(Database& database, const api::NoParams& /*asked*/)
{
    return machineTypes(Resources(database));
}

std::vector<api::MachineType> setMachineType(Database& database, const api::SetMachineType& asked)
{
    const api::MachineAmounts& amounts = asked.body;
    if (amounts.cpus.value_or(1) < 1 || amounts.cpus > 4096 || amounts.gpus.value_or(0) < 0 ||
        amounts.gpus > 64 || !(amounts.memory.value_or(0) >= 0))
        throw badInput("A machine has 1 to 4096 CPUs, up to 64 GPUs, and a memory of 0 or more.");
    if (const auto fault = amounts.target.empty() ? std::nullopt : identifierFault(amounts.target))
        throw badInput(*fault);
    Resources(database).save({kMachineTypes, asked.name, api::encode(amounts)});
    return listMachineTypes(database, {});
}

std::vector<api::MachineType> resetMachineType(Database& database, const api::MachineTypeRef& asked)
{
    Resources(database).remove({kMachineTypes, asked.name});
    return listMachineTypes(database, {});
}

} // namespace

Machine machineFor(const Resources& resources, const Json& spec)
{
    static const Strings accelerators = {"",
                                         "NVIDIA_TESLA_K80",
                                         "NVIDIA_TESLA_P100",
                                         "NVIDIA_TESLA_V100",
                                         "NVIDIA_TESLA_P4",
                                         "NVIDIA_TESLA_T4",
                                         "TPU_V2",
                                         "TPU_V3",
                                         "NVIDIA_TESLA_A100",
                                         "NVIDIA_A100_80GB",
                                         "TPU_V4_POD",
                                         "NVIDIA_L4",
                                         "TPU_V5_LITEPOD",
                                         "NVIDIA_H100_80GB",
                                         "NVIDIA_H100_MEGA_80GB",
                                         "NVIDIA_H200_141GB",
                                         "NVIDIA_B200",
                                         "NVIDIA_GB200",
                                         "NVIDIA_RTX_PRO_6000"};
    const std::string type =
        textAt(spec, "machineType").empty() ? "n1-standard-4" : textAt(spec, "machineType");
    const std::string accelerator = enumAt(spec, "acceleratorType", accelerators);
    if (accelerator.starts_with("TPU") || type == "cloud-tpu" || type.starts_with("ct"))
        throw Unsupported("There are no TPUs here. Ask for an NVIDIA accelerator, or for none.");
    const auto types = machineTypes(resources);
    const api::MachineAmounts amounts = amountsOf(types, type);
    if (!amounts.cpus)
        throw badInput(
            phrase("The machine type '%1' is not known. Add it with `trainyard machines set %1 --cpus N`.",
                   shortened(type)));
    Machine machine{*amounts.cpus, amounts.memory.value_or(0), amounts.gpus.value_or(0), amounts.target};
    if (!accelerator.empty()) {
        const api::MachineAmounts each = amountsOf(types, accelerator);
        machine.gpus = static_cast<int>(std::clamp<std::int64_t>(countAt(spec, "acceleratorCount"), 0, 64)) *
                       each.gpus.value_or(1);
        if (!each.target.empty())
            machine.target = each.target;
    }
    return machine;
}

Machine thisMachine(const Call& call)
{
    const auto hosts = call.ask(api::listHosts);
    const auto gpus = hosts.empty() || hosts.front().target
                          ? 0
                          : std::ranges::count(hosts.front().gpus, false, &api::GpuReading::lost);
    return {availableCpus(), availableMemory(), static_cast<int>(gpus)};
}

Routes machineRoutes(Service& service)
{
    Database& database = service.storage.database;
    return {
        serve(api::listMachineTypes, listMachineTypes, database),
        serve(api::setMachineType, setMachineType, database),
        serve(api::resetMachineType, resetMachineType, database),
    };
}

} // namespace trainyard::vertex
