#include "editor/output_offers.h"

#include "base/paths.h"
#include "contract/step_files.h"
#include "graph/auto_layout.h"
#include "kit/controls.h"
#include "pipeline/own_code.h"

namespace trainyard {
namespace {

constexpr std::size_t kMostOffered = 6;

PortType typeOfWritten(const fs::path& file)
{
    const std::string ending = lowered(file.extension().native());
    if (contains(Strings{".pkl", ".pickle", ".joblib", ".sav", ".onnx", ".ubj", ".gguf"}, ending) ||
        contains(Strings{"model.json", "model.txt"}, file.filename().native()))
        return PortType::Model;
    return ending == ".parquet" ? PortType::Table : PortType::File;
}

} // namespace

OutputOffers::OutputOffers(PipelineDocument& document, RunSession& session, std::string step)
    : m_document(document), m_session(session), m_step(std::move(step))
{
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    connect(&session, &RunSession::changed, this, &OutputOffers::refresh);
    QTimer::singleShot(0, this, &OutputOffers::refresh);
    hide();
}

// Models come first. The files of a model's folder, or of a crowded one, are offered as that folder.
std::vector<OutputOffers::Offer> OutputOffers::offersAmong(const Strings& files)
{
    std::map<std::string, PortType> types;
    Strings modelFolders;
    for (const fs::path file : files) {
        if (file.has_parent_path() && contains(Strings{"MLmodel", "model.safetensors", "adapter_config.json"},
                                               file.filename().native()))
            types[modelFolders.emplace_back(file.parent_path())] = PortType::Model;
    }
    for (const fs::path file : files) {
        const std::string top = *file.begin();
        if (top == "declared-outputs" || top.starts_with("AIP_") || top.starts_with('.') ||
            isWithinAny(file.native(), modelFolders))
            continue;
        if (file.has_parent_path() && files.size() > kMostOffered && typeOfWritten(file) != PortType::Model)
            types.emplace(top, PortType::Folder);
        else
            types.emplace(file, typeOfWritten(file));
    }
    std::vector<Offer> offers;
    offers.reserve(types.size());
    for (const auto& [path, type] : types)
        offers.push_back({path, type});
    std::ranges::stable_partition(offers, [](const Offer& offer) { return offer.type == PortType::Model; });
    offers.resize(std::min(offers.size(), kMostOffered));
    return offers;
}

void OutputOffers::refresh()
{
    RunWatch& run = m_session.run();
    const std::string name = m_document.groupPath().prefix() + m_step;
    const api::Step* step = run.step(name);
    const std::string listed = step && hasOutputs(step->state) ? run.id() : "";
    if (std::exchange(m_listedRun, listed) != listed) {
        m_written.clear();
        if (!listed.empty())
            run.engine().call(this, api::listStepFiles, {listed, name},
                              [this, listed](const Result<api::StepFiles>& answer) {
                                  if (!answer || listed != m_listedRun)
                                      return;
                                  Strings files;
                                  std::ranges::transform(answer->files, std::back_inserter(files),
                                                         &api::StepFile::path);
                                  m_written = offersAmong(files);
                                  present();
                              });
    }
    present();
}

void OutputOffers::present()
{
    const Step* step = m_document.pipeline().find(m_step);
    std::vector<Offer> offers = m_written;
    std::erase_if(offers, [&](const Offer& offer) {
        return !step || m_document.pipeline().translated ||
               std::ranges::any_of(step->outputs, [&](const Port& port) {
                   return isWithin(offer.path, outputPathOf(*step, port.name).native());
               });
    });
    if (std::exchange(m_shown, offers) == offers)
        return;
    // This may be running inside the click of one of their buttons.
    for (auto* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    layout()->addWidget(makeLabel(tr("FILES THAT IT WROTE"), "section"));
    for (const auto& offer : offers) {
        QPushButton* add = makeButton(tr("Add as output"), [this, offer] { accept(offer, false); });
        add->setAccessibleName(tr("Add %1 as an output").arg(qs(offer.path)));
        QList<QWidget*> buttons{add, nullptr};
        if (offer.type == PortType::Model) {
            buttons.insert(1, makeButton(tr("Register"), [this, offer] { accept(offer, true); }, "accent"));
            buttons[1]->setAccessibleName(tr("Register %1").arg(qs(offer.path)));
        }
        layout()->addWidget(makeColumn({makeParagraph(qs(offer.path)), makeRow(buttons)}, 0, 3));
    }
    setVisible(!offers.empty());
}

void OutputOffers::accept(const Offer& offer, bool registers)
{
    const Step& step = *m_document.pipeline().find(m_step);
    const std::string port =
        unusedName(offer.type == PortType::Model ? "model" : fs::path(offer.path).stem().native(),
                   [&](const std::string& name) { return findPort(step.outputs, name) != nullptr; });
    m_document.edit(tr("add an output"), [&](PipelineEditor& editor) {
        editor.setValue({"steps", m_step, "outputs", port},
                        yamlMap({{"type", yamlText(portTypeName(offer.type))},
                                 {"path", yamlText(templateSource({{{}, offer.path}}))}},
                                true));
        if (!registers)
            return;
        const std::string id = editor.addStep("model.register", placeAfter(m_step, m_document.positions()));
        editor.connect({m_step, port, true}, {id, "model"});
        editor.setValue({"steps", id, "with", "name"}, yamlText(m_step));
    });
}

} // namespace trainyard
