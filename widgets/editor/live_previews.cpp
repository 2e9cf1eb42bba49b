#include "editor/live_previews.h"

#include "editor/reading_preview.h"
#include "kit/text.h"
#include "runs/step_panel.h"

namespace trainyard {
namespace {

constexpr std::uint64_t kMegabyte = 1'000'000;

// Returns the first lines of a text file that is longer than `bytes`. Other formats cannot be cut.
std::string headOf(const fs::path& file, std::uint64_t bytes)
{
    if (sizeOrZero(file) <= bytes ||
        !contains(Strings{".csv", ".tsv", ".txt", ".jsonl", ".ndjson"}, lowered(file.extension().native())))
        return {};
    std::string head = readRange(file, 0, bytes);
    if (head.find('\0') != std::string::npos)
        return {};
    head.resize(head.rfind('\n') + 1);
    return head;
}

} // namespace

std::string LivePreviews::Question::key() const
{
    std::string text = jsonText(api::encode(steps)) + (obstacle ? obstacle->message : "");
    for (const auto& [link, file] : files) {
        std::error_code absent;
        text += phrase("%1 %2", file.path, fs::last_write_time(file.path, absent).time_since_epoch().count());
    }
    return text;
}

PortRef LivePreviews::sourceOfColumns(const PortRef& output) const
{
    const Step* step = m_document.pipeline().find(output.step);
    if (!step || step->uses != "table.split" || !step->inputs.contains("table"))
        return output;
    const auto& link = step->inputs.at("table");
    return link.step.empty() ? output : PortRef{link.step, link.port, true};
}

bool LivePreviews::canPreview(const Step& step)
{
    return step.type && step.type->runner == Runner::TableWorker && !step.incomplete;
}

const std::shared_ptr<const api::StepPreview>& LivePreviews::at(const PortRef& output, bool withProfile)
{
    constexpr std::size_t kMostKept = 64;
    const std::pair name(m_document.problemName(output.step) + "." + output.port, withProfile);
    if (m_entries.size() > kMostKept && !m_entries.contains(name))
        m_entries.clear();
    Entry& entry = m_entries.try_emplace(name, m_session.run().engine()).first->second;
    // Until then, the stored outputs may be those from before the edit.
    if (m_session.awaitsPlan() && !entry.key.empty())
        return entry.answer;
    Question question = questionFor(output);
    question.steps.profile = withProfile;
    question.steps.target = withProfile ? targetIn(m_document.pipeline()) : "";
    if (const std::string key = question.key(); std::exchange(entry.key, key) == key)
        return entry.answer;
    entry.call.perform(
        [question](EngineClient& client) { return ask(client, question); },
        [this, &entry, text = textOfStep(output.step)](const Result<api::StepPreview>& preview) {
            entry.stepText = text;
            entry.answer = std::make_shared<api::StepPreview>(
                preview ? *preview
                        : api::StepPreview{.fault = api::PreviewFault{{}, preview.error().what()}});
            emit arrived();
        });
    return entry.answer;
}

std::string LivePreviews::textOfStep(const std::string& id) const
{
    const Step* step = m_document.pipeline().find(id);
    std::string text = step ? jsonText(step->with) : "";
    for (const auto& link : step ? step->links() : std::vector<Link>())
        text += link.text();
    return text;
}

std::optional<Problem> LivePreviews::problemOf(const std::string& step) const
{
    const auto entry = m_entries.find({m_document.problemName(step) + ".table", false});
    if (entry == m_entries.end() || !entry->second.answer)
        return std::nullopt;
    const auto& fault = entry->second.answer->fault;
    const Step* declared = m_document.pipeline().find(step);
    if (!fault || fault->step != step || !declared || entry->second.stepText != textOfStep(step) ||
        m_session.outputAt({step, "table", true}))
        return std::nullopt;
    // A message starts with its option's name, unless the step has one option with SQL.
    const auto& options = declared->type->options;
    auto option = std::ranges::find_if(options, [&](const Option& one) {
        return fault->message.starts_with(one.name + ":") || fault->message.starts_with(one.name + ",");
    });
    if (option == options.end())
        option = std::ranges::find_if(options, isSql, &Option::kind);
    return Problem{.step = m_document.problemName(step),
                   .field = option == options.end() ? "" : "with." + option->name,
                   .message = fault->message};
}

LivePreviews::Question LivePreviews::questionFor(const PortRef& output) const
{
    Question question;
    question.steps.show = addSource(output, false, question, 0);
    return question;
}

std::string LivePreviews::addSource(const PortRef& output, bool isRightTable, Question& question,
                                    int depth) const
{
    constexpr int kLongestChain = 40;
    std::string link = output.text();
    const Step* step = m_document.pipeline().find(output.step);
    if (const api::Output* stored = m_session.outputAt(output); stored && !stored->digest.empty()) {
        question.steps.stored[link] = stored->digest;
        return link;
    }
    if (question.obstacle ||
        std::ranges::count(question.steps.steps, output.step, &api::PreviewedStep::id) > 0)
        return link;
    const auto isIts = [&](const Problem& problem) {
        return problem.step == m_document.problemName(output.step);
    };
    if (step && std::ranges::any_of(m_document.reading().problems, isIts)) {
        question.obstacle = {{}, tr("%1 needs attention first.").arg(qs(output.step)).toStdString()};
        return link;
    }
    if (!step || !canPreview(*step) || depth > kLongestChain) {
        question.obstacle = {{}, tr("%1 has not been made yet.").arg(qs(link)).toStdString()};
        return link;
    }
    api::PreviewedStep previewed{step->id, step->uses, step->with};
    for (const auto& [port, source] : step->inputs)
        previewed.inputs[port] =
            addSource({source.step, source.port, true},
                      isRightTable || (step->uses == "table.join" && port == "right"), question, depth + 1);
    // Its rules are for all rows.
    if (step->uses == "table.validate")
        return previewed.inputs.at("table");
    if (const auto file = step->files.find("path"); file != step->files.end())
        question.files[previewed.inputs["file"] = file->second.path.filename().native() + " (" + step->id +
                                                  ")"] = {file->second.path, isRightTable};
    question.steps.steps.push_back(std::move(previewed));
    return link;
}

api::StepPreview LivePreviews::ask(EngineClient& client, Question question)
{
    if (question.obstacle)
        return {.fault = question.obstacle};
    bool isCut = false;
    for (const auto& [link, file] : question.files) {
        const std::string head = headOf(file.path, (file.isRightTable ? 20 : 2) * kMegabyte);
        if (!fs::is_regular_file(file.path) || (head.empty() && sizeOrZero(file.path) > 500 * kMegabyte))
            throw badInput(tr("%1 is read only by a run.").arg(qs(file.path.filename())).toStdString());
        const TemporaryPath cut(fs::temp_directory_path());
        if (!head.empty())
            writeFile(cut.path(), head, 0600);
        isCut = isCut || !head.empty();
        question.steps.stored[link] = uploadTableFile(client, head.empty() ? file.path : cut.path());
    }
    api::StepPreview preview = client.call(api::previewSteps, {question.steps});
    preview.sampled = preview.sampled || isCut;
    return preview;
}

} // namespace trainyard
