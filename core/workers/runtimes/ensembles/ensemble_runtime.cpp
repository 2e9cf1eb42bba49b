#include "workers/runtimes/ensembles/ensemble.h"
#include "workers/runtimes/runtime.h"

#include <ATen/Parallel.h>

#include <cstring>
#include <future>

namespace trainyard {
namespace {

// Always on the CPU, where its trees are. Each thread takes a share of the rows.
class EnsembleRuntime : public Runtime {
public:
    EnsembleRuntime(const fs::path& folder, int threads)
        : m_manifest(ModelManifest::read(folder)),
          m_ensemble(Ensemble::read(folder, m_manifest.features.size(), m_manifest.target)),
          m_threads(static_cast<std::size_t>(threads))
    {
        at::set_num_threads(1);
    }

    const ModelManifest& signature() const override { return m_manifest; }

    Scores score(std::string_view encoded) override
    {
        constexpr std::size_t kLeastRowsForThread = 128;
        const std::size_t features = m_manifest.features.size();
        std::vector<float> rows(encoded.size() / sizeof(float));
        std::memcpy(rows.data(), encoded.data(), encoded.size());
        const std::size_t share =
            std::max(kLeastRowsForThread, rows.size() / features / m_threads + 1) * features;
        std::vector<std::future<std::vector<double>>> parts;
        for (std::size_t first = 0; first < rows.size(); first += share) {
            parts.push_back(std::async(first == 0 ? std::launch::deferred : std::launch::async, [&, first] {
                at::init_num_threads();
                return m_ensemble.predict(
                    std::span(rows).subspan(first, std::min(share, rows.size() - first)), features,
                    m_manifest.target);
            }));
        }
        const Target& target = m_manifest.target;
        Scores scores;
        for (auto& part : parts) {
            for (const double value : part.get())
                scores.numbers.push_back(target.isRegression() ? value * target.scale + target.mean : value);
        }
        return scores;
    }

private:
    ModelManifest m_manifest;
    Ensemble m_ensemble;
    std::size_t m_threads;
};

} // namespace

std::unique_ptr<Runtime> loadEnsemble(const ModelFiles& files, const RuntimeSetup& setup)
{
    return std::make_unique<EnsembleRuntime>(files.path, setup.threads);
}

} // namespace trainyard
