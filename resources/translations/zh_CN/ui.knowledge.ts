<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A line for each network</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>AUC is 0.5 for a coin toss and 1 for a perfect forecast.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add quiz results</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add quiz results, or drop them here: a score sheet with a column for each question, a log with a row for each answer, or an export from Moodle or Canvas. The sample is synthetic.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add results…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adding the results</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>After training, this page says how well the model foresees answers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All concepts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Also a row for every answer, with its prediction</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An answer counts as right with at least this share of its full marks.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Answer key</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Answers so far (● right, × wrong)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>As published (AKT-R)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>As published, without difficulty (AKT-NR)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Attention shows where the model looked. It does not prove a cause.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Automatic</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Change</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click a column to change what it is taken for.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click concepts to draw them. Hold Ctrl for several.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Concepts of {count:,} {count:question|questions}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Content</source>
      <translation>内容</translation>
    </message>
    <message>
      <source>Dates</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Day, month, year</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Difficulty is the chance that an average student gets the question wrong. It allows for who answered it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Do the chances come true? (calibration)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each dot is a question, and each bar a concept's average.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each student gets three kinds of fact, which mining and inference use beside the records:

• {weak}: mastery below {low:.0%}
• {mastered}: mastery of {high:.0%} or more
• {standing}: {standings}

They are estimates, and are marked as such.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Earlier</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Error, lower is better (loss)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Everything answered so far is mastered ({share:.0%} or more).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export this student…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Find a student</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For cells that list several, between commas, semicolons or slashes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Full marks</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Heat map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How far to trust it</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In teaching order</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Is {question} in this sheet the {question} that is already known?</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It then shows how each student's mastery grew, and what to practise next.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Later</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Logs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mastery is now among the records. Mine again to use it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mastery is the estimated chance of getting an average question right.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mastery under pseudonyms</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mastery {date}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model to train</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Month, day, year</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Name of the quiz</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No answers yet</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No concept</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No student matches.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No, this is a new quiz</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not used</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing to note.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>On the dashed line, a chance of 70% comes true 70% of the time. Larger dots hold more answers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>One concept</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>One question</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>One student</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>One student's mastery</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open in the records</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Orange is weak, blue is strong; (3) is the number of answers, and hatched cells have none. Click a heading to sort, or double-click a student.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Order of answering</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Out of date: the records hold an earlier mastery. Send it again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pass mark</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pass mark…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preparing to train…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Questions</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Quiz</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading the files</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Recommended (history)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Remove</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Replace the sheet of this name that was added before</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Right/wrong or marks</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save as a picture</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>See what each student has mastered</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Send</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Send to records</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Send to records…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sending mastery to the records</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sheet</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sheets</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sheets without times count in this order. To replace a sheet, add its file again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Split lists of concepts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Student</source>
      <translation>学生</translation>
    </message>
    <message>
      <source>Take back what was sent</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Telling right from wrong (AUC)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The logs name no questions.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model is trained. See “Whole class” and “One student”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The past answers that the model weighed most:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The results have changed since training. The estimates already follow them; train again so that the model also learns the new questions.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The whole class. Click to go there.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The workbook holds the heat map, the students by need, the weakest concepts, the questions' difficulty and the model's accuracy.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The {count} hardest concepts are drawn.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are no answers yet. Add the students' results.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These are the shares answered right so far.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Train</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Train again</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Train the model first</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Train the model to estimate each student's mastery and foresee answers. It usually takes about a minute.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Training: about {minutes} minutes left</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Training: about {seconds} seconds left</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Try</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Try the sample quizzes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Updating the logs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Weakest first</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Who most needs help</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Whole class</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With other students it could differ by {margin:.3f}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Year, month, day</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Yes, as in {quiz}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>from the sheet</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{chance:.0%} chance of right</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{chance:.0%}; {right:,} of {answers:,} {answers:answer|answers} right</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{columns} holds:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} {count:result|results}, pass mark {share:.0%}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{matched:,} of the {students:,} students have the same id in the records.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{results:,} {results:result|results}, {students:,} {students:student|students}, {questions:,} {questions:question|questions}, {concepts:,} {concepts:concept|concepts}.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
