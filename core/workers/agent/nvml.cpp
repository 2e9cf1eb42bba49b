#include "workers/agent/nvml.h"

#include "base/text.h"

#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <nvml.h>

#include <array>

#include <dlfcn.h>

// Takes the function's type from the header and its address from the driver.
#define NVML_CALL(function, ...) call<decltype(function)>(#function __VA_OPT__(, ) __VA_ARGS__)

namespace trainyard {
namespace {

// Declared here, because newer headers deprecate them, while older drivers have nothing else.
using TemperatureFunction = nvmlReturn_t(nvmlDevice_t, nvmlTemperatureSensors_t, unsigned*);
using ClockReasonsFunction = nvmlReturn_t(nvmlDevice_t, unsigned long long*);

std::string describeFailure(int status)
{
    switch (status) {
    case NVML_ERROR_DRIVER_NOT_LOADED:
        return "The NVIDIA driver is installed, but not loaded.";
    case NVML_ERROR_NO_PERMISSION:
        return "The NVIDIA driver does not let this user in.";
    case NVML_ERROR_LIB_RM_VERSION_MISMATCH:
        return "The NVIDIA driver was updated, and the machine has not been restarted since.";
    default:
        return phrase("The NVIDIA driver answers with error %1.", status);
    }
}

} // namespace

template <typename Function, typename... Arguments>
int Nvml::call(const char* symbol, Arguments... arguments) const
{
    auto* function = reinterpret_cast<Function*>(::dlsym(m_library, symbol));
    return function ? function(arguments...) : NVML_ERROR_FUNCTION_NOT_FOUND;
}

Nvml::Nvml() : m_library(::dlopen("libnvidia-ml.so.1", RTLD_NOW))
{
    if (!m_library) {
        m_absenceCause = "No NVIDIA driver is installed.";
        return;
    }
    unsigned count = 0;
    int status = NVML_CALL(nvmlInit_v2);
    if (status == NVML_SUCCESS)
        status = NVML_CALL(nvmlDeviceGetCount_v2, &count);
    for (unsigned index = 0; index < count; ++index) {
        nvmlDevice_t handle = nullptr;
        status = NVML_CALL(nvmlDeviceGetHandleByIndex_v2, index, &handle);
        if (status != NVML_SUCCESS)
            continue;
        unsigned mode = NVML_DEVICE_MIG_DISABLE;
        unsigned pending = 0;
        unsigned slices = 0;
        NVML_CALL(nvmlDeviceGetMigMode, handle, &mode, &pending);
        if (mode == NVML_DEVICE_MIG_ENABLE)
            NVML_CALL(nvmlDeviceGetMaxMigDeviceCount, handle, &slices);
        else
            status = add({.handle = handle, .index = index, .card = handle});
        for (unsigned slice = 0; slice < slices; ++slice) {
            if (nvmlDevice_t part = nullptr;
                NVML_CALL(nvmlDeviceGetMigDeviceHandleByIndex, handle, slice, &part) == NVML_SUCCESS)
                status =
                    add({.handle = part, .index = index, .card = handle, .slice = static_cast<int>(slice)});
        }
    }
    if (m_gpus.empty())
        m_absenceCause = status == NVML_SUCCESS ? "The NVIDIA driver finds no GPU." : describeFailure(status);
}

int Nvml::add(Gpu gpu)
{
    std::array<char, NVML_DEVICE_UUID_V2_BUFFER_SIZE> uuid{};
    std::array<char, NVML_DEVICE_NAME_V2_BUFFER_SIZE> name{};
    const int status = NVML_CALL(nvmlDeviceGetUUID, gpu.handle, uuid.data(), unsigned{uuid.size()});
    NVML_CALL(nvmlDeviceGetName, gpu.handle, name.data(), unsigned{name.size()});
    std::tie(gpu.uuid, gpu.name) = std::tuple(uuid.data(), name.data());
    if (status == NVML_SUCCESS)
        m_gpus.push_back(std::move(gpu));
    return status;
}

Json Nvml::cudaVersion() const
{
    int version = 0;
    if (!m_library || NVML_CALL(nvmlSystemGetCudaDriverVersion, &version) != NVML_SUCCESS)
        return {};
    return parseNumber(phrase("%1.%2", version / 1000, version % 1000 / 10)).value_or(0);
}

Json Nvml::read(std::size_t gpu) const
{
    const auto& [handle, index, uuid, name, card, slice] = m_gpus[gpu];
    Json reading = {{"uuid", uuid}, {"index", index}, {"name", name}, {"lost", false}};
    const auto put = [&reading](const char* field, int status, double value) {
        reading[field] = status == NVML_SUCCESS ? Json(value) : Json();
        if (status == NVML_ERROR_GPU_IS_LOST)
            reading["lost"] = true;
    };

    nvmlUtilization_t rates{};
    int status = NVML_CALL(nvmlDeviceGetUtilizationRates, handle, &rates);
    put("utilisation", status, rates.gpu);

    // The first version counts what the driver reserves as used; nvidia-smi does not.
    nvmlMemory_v2_t memory{.version = nvmlMemory_v2};
    status = NVML_CALL(nvmlDeviceGetMemoryInfo_v2, handle, &memory);
    if (nvmlMemory_t older{}; status != NVML_SUCCESS) {
        status = NVML_CALL(nvmlDeviceGetMemoryInfo, handle, &older);
        memory = {.total = older.total, .used = older.used};
    }
    put("memory", status, static_cast<double>(memory.used));
    put("memory_total", status, static_cast<double>(memory.total));

    unsigned value = 0;
    status = NVML_CALL(nvmlDeviceGetPowerUsage, handle, &value);
    put("power", status, value / 1000.0);
    status = NVML_CALL(nvmlDeviceGetEnforcedPowerLimit, handle, &value);
    put("power_limit", status, value / 1000.0);

    status = NVML_ERROR_FUNCTION_NOT_FOUND;
// Headers have it from CUDA 12.8 on.
#ifdef nvmlTemperature_v1
    nvmlTemperature_t temperature{.version = nvmlTemperature_v1, .sensorType = NVML_TEMPERATURE_GPU};
    status = NVML_CALL(nvmlDeviceGetTemperatureV, card, &temperature);
    value = static_cast<unsigned>(temperature.temperature);
#endif
    if (status != NVML_SUCCESS)
        status = call<TemperatureFunction>("nvmlDeviceGetTemperature", card, NVML_TEMPERATURE_GPU, &value);
    put("temperature", status, value);

    status = NVML_CALL(nvmlDeviceGetClockInfo, card, NVML_CLOCK_SM, &value);
    put("clock", status, value);
    reading["throttling"] = throttlingOf(card);
    unsigned long long errors = 0;
    status = NVML_CALL(nvmlDeviceGetTotalEccErrors, card, NVML_MEMORY_ERROR_TYPE_UNCORRECTED,
                       NVML_VOLATILE_ECC, &errors);
    put("memory_errors", status, static_cast<double>(errors));

    int major = 0;
    int minor = 0;
    status = NVML_CALL(nvmlDeviceGetCudaComputeCapability, card, &major, &minor);
    put("capability", status, (10 * major + minor) / 10.0);
    if (slice >= 0)
        reading["slice"] = slice;
    return reading;
}

Json Nvml::throttlingOf(nvmlDevice_t card) const
{
    unsigned long long reasons = 0;
    if (call<ClockReasonsFunction>("nvmlDeviceGetCurrentClocksEventReasons", card, &reasons) !=
            NVML_SUCCESS &&
        call<ClockReasonsFunction>("nvmlDeviceGetCurrentClocksThrottleReasons", card, &reasons) !=
            NVML_SUCCESS)
        return {};
    if ((reasons & (nvmlClocksThrottleReasonSwThermalSlowdown | nvmlClocksThrottleReasonHwThermalSlowdown)) !=
        0)
        return "heat";
    if ((reasons & (nvmlClocksThrottleReasonHwSlowdown | nvmlClocksThrottleReasonHwPowerBrakeSlowdown)) != 0)
        return "hardware";
    return (reasons & nvmlClocksThrottleReasonSwPowerCap) != 0 ? "power_limit" : "none";
}

std::optional<double> Nvml::joulesSinceDriverLoad(std::size_t gpu) const
{
    unsigned long long millijoules = 0;
    if (NVML_CALL(nvmlDeviceGetTotalEnergyConsumption, m_gpus[gpu].handle, &millijoules) != NVML_SUCCESS)
        return std::nullopt;
    return static_cast<double>(millijoules) / 1000;
}

std::vector<Nvml::Process> Nvml::processesOn(std::size_t gpu) const
{
    unsigned count = 1024;
    std::vector<nvmlProcessInfo_t> processes(count);
    if (NVML_CALL(nvmlDeviceGetComputeRunningProcesses_v3, m_gpus[gpu].handle, &count, processes.data()) !=
        NVML_SUCCESS)
        return {};
    std::vector<Process> found(count);
    for (std::size_t i = 0; i < found.size(); ++i) {
        found[i].pid = static_cast<int>(processes[i].pid);
        if (processes[i].usedGpuMemory != static_cast<unsigned long long>(NVML_VALUE_NOT_AVAILABLE))
            found[i].memory = static_cast<double>(processes[i].usedGpuMemory);
    }
    return found;
}

} // namespace trainyard
