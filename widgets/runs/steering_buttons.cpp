#include "runs/steering_buttons.h"

#include "kit/dialogs.h"
#include "runs/fork_dialog.h"

namespace trainyard {

SteeringButtons::SteeringButtons(RunWatch& run)
    : m_run(run),
      m_resume(makeButton(
          tr("Resume"),
          [this] {
              m_run.engine().call(this, api::resumeRun, {m_run.id()},
                                  std::bind_front(&SteeringButtons::report, this));
          },
          "accent"))
{
    m_pause->setToolTip(tr("Stop the steps and free their CPUs and GPUs, to go on later"));
    m_fork->setToolTip(tr("Start a new run from a checkpoint, with other settings"));
    fillWith(this, makeRow({m_pause, m_resume, m_finish, m_fork}));
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    connect(&run, &RunWatch::runChanged, this, &SteeringButtons::present);
    connect(&run, &RunWatch::stepChanged, this, &SteeringButtons::present);
    present();
}

void SteeringButtons::present()
{
    const auto& run = m_run.run();
    const bool steerable = run && run->source == "pipeline";
    const bool going = steerable && run->state == State::Running && !run->cancelling && !run->pausing;
    bool trains = false;
    bool forks = false;
    if (run && steerable) {
        for (const auto& [name, step] : run->steps) {
            trains = trains || (isTraining(step.uses) && step.state == State::Running);
            forks = forks || (mayHaveCheckpoints(step.uses) && (step.attempts > 0 || step.cachedFrom) &&
                              name.find('[') == std::string::npos);
            if (trains && forks)
                break;
        }
    }
    m_pause->setVisible(going);
    m_resume->setVisible(run && run->state == State::Paused);
    m_finish->setVisible(going && trains);
    m_fork->setVisible(forks);
}

void SteeringButtons::withSteps(void (SteeringButtons::*then)(const std::string&, const Steps&))
{
    m_steps.call(api::getSteering, {m_run.id()}, [this, then, run = m_run.id()](const Result<Steps>& steps) {
        if (steps)
            (this->*then)(run, *steps);
        else
            emit failed(steps.error().what());
    });
}

void SteeringButtons::report(const Result<api::Run>& answer)
{
    emit failed(answer ? QString() : QString::fromUtf8(answer.error().what()));
}

void SteeringButtons::offerPause(const std::string& run, const Steps& steps)
{
    constexpr qsizetype kMostWarnings = 4;
    const auto pause = [this, run] {
        m_run.engine().call(this, api::pauseRun, {run}, std::bind_front(&SteeringButtons::report, this));
    };
    QStringList warnings;
    for (const auto& step : steps) {
        if (step.pauseWarning.empty())
            continue;
        warnings << (step.uses == "command"
                         ? tr("%1 has saved no checkpoint so far. It gets SIGTERM now, and its files back "
                              "when it is "
                              "resumed. Unless it saves its state and loads it again, it starts over.")
                         : tr("%1 has no checkpoint, so it starts over when it is resumed."))
                        .arg(qs(step.step));
    }
    if (warnings.isEmpty())
        pause();
    else
        openDialog(this, tr("Pause the run"), makeParagraph(warnings.mid(0, kMostWarnings).join("\n\n")),
                   pause, tr("Pause anyway"));
}

void SteeringButtons::offerFinish(const std::string& run, const Steps& steps)
{
    Steps ready = steps;
    std::erase_if(ready, [](const api::StepSteering& step) { return !step.mayFinish; });
    if (ready.empty()) {
        emit failed(
            tr("There is nothing to keep yet: no training has taken a step, and no trial has succeeded."));
        return;
    }
    auto* choice = new ComboBox;
    choice->setAccessibleName(tr("Step"));
    QLabel* effect = makeParagraph();
    QLabel* warning = makeParagraph({}, "error");
    connect(choice, &QComboBox::currentIndexChanged, effect, [=](int index) {
        const api::StepSteering& step = ready.at(static_cast<std::size_t>(index));
        effect->setText(
            tr("%1 stops now, and the pipeline goes on with its best result so far. That result is not "
               "cached.")
                .arg(qs(step.step)));
        warning->setText(qs(step.finishWarning));
    });
    for (const auto& step : ready)
        choice->addItem(qs(step.step));
    QWidget* content = makeColumn({choice, effect, warning}, 0, Theme::kGap);
    choice->setVisible(ready.size() > 1);
    openDialog(
        this, tr("Stop and keep the best so far"), content,
        [this, run, choice] {
            m_run.engine().call(this, api::finishEarly, {run, {choice->currentText().toStdString()}},
                                std::bind_front(&SteeringButtons::report, this));
        },
        tr("Stop and keep"));
}

void SteeringButtons::offerFork(const std::string& run, const Steps& steps)
{
    Steps saved = steps;
    std::erase_if(saved, [](const api::StepSteering& step) { return step.checkpoints.empty(); });
    if (saved.empty()) {
        emit failed(tr("This run has no checkpoint that a fork could start from."));
        return;
    }
    auto* dialog = new ForkDialog(m_run.engine(), run, std::move(saved), this);
    connect(dialog, &ForkDialog::started, this, &SteeringButtons::runStarted);
    dialog->open();
}

} // namespace trainyard
