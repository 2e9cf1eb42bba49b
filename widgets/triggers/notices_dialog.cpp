#include "triggers/notices_dialog.h"

#include "kit/text.h"
#include "pipeline/endpoint_options.h"

namespace trainyard {

NoticesDialog::NoticesDialog(EngineLink& engine, QWidget* parent) : QDialog(parent), m_engine(engine)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Notices"));
    resize(820, 560);
    m_channels->setAccessibleName(tr("Channels"));
    m_channels->setMaximumHeight(130);
    m_notices->setAccessibleName(tr("Latest notices"));
    m_name->setAccessibleName(tr("Channel's name"));
    m_name->setPlaceholderText(tr("Name"));
    m_name->setFixedWidth(130);
    m_target->setAccessibleName(tr("Webhook or command"));
    m_target->setPlaceholderText(tr("A webhook in Slack's format, or a command"));
    fillWith(
        this,
        makeColumn(
            {makeParagraph(
                 tr("Failed runs, refused models, drift and the ends of rollouts are sent to each channel, "
                    "also while this window is closed."),
                 "help"),
             makeRow({m_name, m_target,
                      makeButton(
                          tr("Add"), [this] { add(); }, "accent")}),
             m_channels,
             makeRow(
                 {makeButton(tr("Send a test"), [this] { actOnChosen("POST", "test", tr("Delivered.")); }),
                  makeButton(tr("Delete"), [this] { actOnChosen("DELETE", nullptr, {}); }), nullptr}),
             m_outcome, m_notices, makeRow({nullptr, makeButton(tr("Close"), [this] { accept(); })})},
            Theme::kMargin, Theme::kGap));
    connect(&engine, &EngineLink::happened, this, [this](const Json& event) {
        if (member(event, "type") == "notice")
            fetch();
    });
    fetch();
}

void NoticesDialog::add()
{
    const std::string name = m_name->text().trimmed().toStdString();
    const std::string target = m_target->text().trimmed().toStdString();
    if (name.empty() || target.empty()) {
        m_outcome->setText(tr("Give a name, and a webhook or a command."));
        return;
    }
    const Json body = target.starts_with("http://") || target.starts_with("https://")
                          ? Json{{"webhook", target}}
                          : Json{{"command", commandIn(target)}};
    send({"PUT", {"channels", name}, {}, body}, {});
    m_target->clear();
}

void NoticesDialog::actOnChosen(const char* method, const char* action, const QString& done)
{
    const QTreeWidgetItem* chosen = m_channels->currentItem();
    if (!chosen)
        return;
    ApiCall call{method, {"channels", chosen->text(0).toStdString()}};
    if (action)
        call.path.emplace_back(action);
    send(call, done);
}

void NoticesDialog::send(const ApiCall& call, const QString& done)
{
    m_engine.call(this, call, [this, done](const Result<Json>& answer) {
        m_outcome->setText(answer ? done : answer.error().what());
        fetch();
    });
}

void NoticesDialog::fetch()
{
    m_engine.call(this, {.path = {"channels"}}, [this](const Result<Json>& channels) {
        const int chosen = std::max(0, m_channels->currentIndex().row());
        m_channels->clear();
        for (const auto& channel : channels ? *channels : Json())
            new QTreeWidgetItem(
                m_channels,
                {textOf(channel.at("name")),
                 channel.at("command").empty() ? tr("a webhook") : qs(join(channel.at("command"), " ")),
                 textOf(channel.at("problem"))});
        m_channels->setCurrentItem(
            m_channels->topLevelItem(std::min(chosen, m_channels->topLevelItemCount() - 1)));
    });
    m_engine.call(this, {.path = {"notices"}}, [this](const Result<Json>& notices) {
        m_notices->clear();
        for (const auto& notice : notices ? *notices : Json()) {
            const QString text = textOf(notice.at("text"));
            (new QTreeWidgetItem(m_notices, {dateTimeText(notice.at("time")), text.simplified()}))
                ->setToolTip(1, plainTip(text));
        }
        m_notices->resizeColumnToContents(0);
    });
}

} // namespace trainyard
