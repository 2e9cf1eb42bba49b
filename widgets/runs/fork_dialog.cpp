#include "runs/fork_dialog.h"

#include "client/steering_requests.h"

#include <QFormLayout>
#include <QScrollArea>

namespace trainyard {

ForkDialog::ForkDialog(EngineLink& engine, std::string run, std::vector<api::StepSteering> steps,
                       QWidget* parent)
    : QDialog(parent),
      m_engine(engine),
      m_run(std::move(run)),
      m_steps(std::move(steps)),
      m_settings(new QFormLayout)
{
    setWindowTitle(tr("Fork the run"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(460);
    m_step->setAccessibleName(tr("Step"));
    m_checkpoint->setAccessibleName(tr("Checkpoint"));
    for (const auto& step : m_steps)
        m_step->addItem(qs(step.step));
    auto* origin = new QWidget;
    auto* form = new QFormLayout(origin);
    form->setContentsMargins({});
    form->addRow(tr("Step"), m_step);
    form->addRow(tr("Checkpoint"), m_checkpoint);
    form->setRowVisible(m_step, m_steps.size() > 1);
    auto* fields = new QWidget;
    fields->setLayout(m_settings);
    m_settings->setContentsMargins(0, 0, Theme::kGap, 0);
    auto* scroller = new QScrollArea;
    scroller->setWidget(fields);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setMinimumHeight(220);
    QLabel* help = makeParagraph(
        tr("A new run goes on from this checkpoint. An empty field keeps the value that is shown in grey."),
        "help");
    fillWith(this, makeColumn({origin, scroller, help, m_error,
                               makeRow({nullptr, makeButton(tr("Cancel"), [this] { reject(); }), m_start})},
                              Theme::kMargin, Theme::kGap));
    m_start->setDefault(true);
    connect(m_step, &QComboBox::currentIndexChanged, this, &ForkDialog::presentStep);
    presentStep();
}

void ForkDialog::presentStep()
{
    const api::StepSteering& step = m_steps.at(static_cast<std::size_t>(m_step->currentIndex()));
    m_checkpoint->clear();
    for (const auto& [number, time, size] : step.checkpoints) {
        m_checkpoint->addItem(
            number ? tr("%1, saved %2").arg(QLocale().toString(qint64{*number}), dateTimeText(time))
                   : tr("The newest, saved %1").arg(dateTimeText(time)));
    }
    m_checkpoint->setCurrentIndex(m_checkpoint->count() - 1);

    while (m_settings->rowCount() > 0)
        m_settings->removeRow(0);
    m_fields.clear();
    // What most often helps after a spike comes first.
    Strings names{"learning_rate", "lr", "clip_norm", "weight_decay", "epochs"};
    std::ranges::move(keysOf(step.settings), std::back_inserter(names));
    QWidget* previous = m_checkpoint;
    for (const auto& name : names) {
        if (!step.settings.contains(name) || m_fields.contains(name))
            continue;
        auto* field = m_fields[name] = new QLineEdit;
        field->setPlaceholderText(qs(step.settings.at(name)));
        field->setAccessibleName(qs(name));
        m_settings->addRow(makeLabel(qs(name)), field);
        setTabOrder(std::exchange(previous, field), field);
        if (m_fields.size() == 1)
            field->setFocus();
    }
}

void ForkDialog::start()
{
    const api::StepSteering& step = m_steps.at(static_cast<std::size_t>(m_step->currentIndex()));
    api::ForkRun asked{m_run, step.step};
    asked.body.at = step.checkpoints.at(static_cast<std::size_t>(m_checkpoint->currentIndex())).number;
    for (const auto& [name, field] : m_fields) {
        if (const QString value = field->text().trimmed(); !value.isEmpty())
            asked.body.set[name] = value.toStdString();
    }
    m_start->setEnabled(false);
    m_engine.perform(
        this, [asked](EngineClient& client) { return forkRun(client, asked); },
        [this](const Result<api::Run>& run) {
            m_start->setEnabled(true);
            if (!run) {
                m_error->setText(QString::fromUtf8(run.error().what()).remove('`'));
                return;
            }
            emit started(run->id);
            accept();
        });
}

} // namespace trainyard
