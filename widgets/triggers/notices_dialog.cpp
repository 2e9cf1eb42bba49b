#include "triggers/notices_dialog.h"

#include "contract/notices.h"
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
             makeRow({makeButton(tr("Send a test"), [this] { testChosen(); }),
                      makeButton(tr("Delete"), [this] { deleteChosen(); }), nullptr}),
             m_outcome, m_notices, makeRow({nullptr, makeButton(tr("Close"), [this] { accept(); })})},
            Theme::kMargin, Theme::kGap));
    connect(&engine, &EngineLink::happened, this, [this](const api::Event& event) {
        if (std::holds_alternative<api::NoticeEvent>(event))
            fetch();
    });
    fetch();
}

template <typename Params, typename Answer>
void NoticesDialog::send(const api::Route<Params, Answer>& route, const std::type_identity_t<Params>& params,
                         const QString& done)
{
    m_engine.call(this, route, params, [this, done](const Result<Answer>& answer) {
        m_outcome->setText(answer ? done : answer.error().what());
        fetch();
    });
}

void NoticesDialog::add()
{
    const std::string name = m_name->text().trimmed().toStdString();
    const std::string target = m_target->text().trimmed().toStdString();
    if (name.empty() || target.empty()) {
        m_outcome->setText(tr("Give a name, and a webhook or a command."));
        return;
    }
    api::ChannelSettings settings;
    if (target.starts_with("http://") || target.starts_with("https://"))
        settings.webhook = target;
    else
        std::ranges::transform(commandIn(target), std::back_inserter(settings.command), plainText);
    send(api::saveChannel, {name, settings});
    m_target->clear();
}

void NoticesDialog::testChosen()
{
    if (const QTreeWidgetItem* chosen = m_channels->currentItem())
        send(api::testChannel, {chosen->text(0).toStdString()}, tr("Delivered."));
}

void NoticesDialog::deleteChosen()
{
    if (const QTreeWidgetItem* chosen = m_channels->currentItem())
        send(api::deleteChannel, {chosen->text(0).toStdString()});
}

void NoticesDialog::fetch()
{
    m_channelListing.call(api::listChannels, {}, [this](const Result<std::vector<api::Channel>>& channels) {
        const int chosen = std::max(0, m_channels->currentIndex().row());
        m_channels->clear();
        for (const auto& channel : channels ? *channels : std::vector<api::Channel>())
            new QTreeWidgetItem(m_channels,
                                {qs(channel.name),
                                 channel.command.empty() ? tr("a webhook") : qs(join(channel.command, " ")),
                                 qs(channel.problem)});
        m_channels->setCurrentItem(
            m_channels->topLevelItem(std::min(chosen, m_channels->topLevelItemCount() - 1)));
    });
    m_noticeListing.call(api::listNotices, {}, [this](const Result<std::vector<api::Notice>>& notices) {
        m_notices->clear();
        for (const auto& notice : notices ? *notices : std::vector<api::Notice>()) {
            const QString text = qs(notice.text);
            (new QTreeWidgetItem(m_notices, {dateTimeText(notice.time), text.simplified()}))
                ->setToolTip(1, plainTip(text));
        }
        m_notices->resizeColumnToContents(0);
    });
}

} // namespace trainyard
