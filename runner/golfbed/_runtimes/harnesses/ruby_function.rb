# Loads a Ruby solution and calls its function, run as `ruby THIS_FILE SOURCE`.
require "json"

class GolfbedHarness
  MOST_ITEMS = 1_000_000

  def initialize(file)
    @file, @requests, @replies = file, STDIN.dup, STDOUT.dup
    STDIN.reopen(File::NULL)
    # What the solution prints goes to files, which outlive a crash.
    @captures = { STDOUT => "stdout", STDERR => "stderr" }.map do |standard, name|
      standard.reopen(".golfbed-#{name}", "a").sync = true
      File.open(".golfbed-#{name}", "r+b")
    end
    @curried = {}
  end

  def serve
    @settings = receive
    reply, = attempt { load_source }
    found = reply[:raised] ? {} : @settings["names"].to_h { |names| [names[0], find(names)] }.compact
    send_reply(reply.merge(value: found.keys))
    while (request = receive)
      action = found[request["names"][0]]
      send_reply(action ? call(action, request["arguments"]) : { misuse: "missing" })
    end
  end

  private

  def receive
    line_number = $.
    line = @requests.gets("\n")
    $. = line_number # A golf may count with it.
    line && JSON.parse(line, allow_nan: true, max_nesting: false)
  end

  def send_reply(reply)
    @replies.write(JSON.generate(reply, allow_nan: true, max_nesting: false), "\n")
    @replies.flush
  end

  def load_source
    methods, constants = Object.private_instance_methods(false), Object.constants
    @scope = TOPLEVEL_BINDING
    @last = eval(File.read(@file, encoding: "UTF-8"), @scope, @file)
    @methods = Object.private_instance_methods(false) + Object.public_instance_methods(false) - methods
    @constants = (Object.constants - constants).to_h { |name| [name, Object.const_get(name)] }
  end

  def find(names)
    any_name = names.size > 1
    variables = @scope.local_variables.to_h { |name| [name, @scope.local_variable_get(name)] }
    all = variables.merge(@constants).select { |_, value| value.is_a?(Proc) }
    all.merge!(@methods.to_h { |name| [name, @scope.receiver.method(name)] })
    last = @last if any_name && (@last.is_a?(Proc) || @last.is_a?(Method))
    return last if last && !all.value?(last)

    spellings = names.flat_map { |name| [name, "#{name}?", "#{name.delete_prefix("is_")}?"] }.map(&:to_sym)
    all.values_at(*spellings).compact.first || spellings.lazy.map { |name| of_module(name) }.find(&:itself) ||
      last || (all.values.first if any_name && all.size == 1)
  end

  def of_module(name)
    @constants.values.grep(Module).each do |owner|
      return owner.method(name) if owner.singleton_methods.include?(name)
      next unless owner.public_instance_methods(false).include?(name)
      return Object.new.extend(owner).method(name) unless owner.is_a?(Class)

      count = owner.instance_method(:initialize).parameters.count { |kind, _| %i[req opt].include?(kind) }
      return ->(*given) { owner.new(*given.first(count)).public_send(name, *given.drop(count)) }
    end
    nil
  end

  def attempt
    reply, trace, started = {}, "", Process.clock_gettime(Process::CLOCK_MONOTONIC)
    begin
      value = yield
    rescue Exception => error # Also a stack that overflows, and a call of exit.
      reply.merge!(exit_status: 1, raised: [error.class.name, "*"])
      own = (error.backtrace || []).select { |line| line.start_with?(@file) }.first(6).reverse
      trace = [*own, "#{error.class}: #{error.message.lines.first.to_s.chomp}", ""].join("\n")
    end
    reply[:seconds] = Process.clock_gettime(Process::CLOCK_MONOTONIC) - started
    out, err = take_captures
    [reply.merge(stdout: [out].pack("m0"), stderr: [(err[-4096..-1] || err) + trace.b].pack("m0")), value]
  end

  def take_captures
    @captures.map { |file| file.tap(&:rewind).read.tap { |text| file.truncate(0) unless text.empty? } }
  end

  def call(action, given)
    before = Marshal.dump(given) if @settings["loose"]
    reply, value = attempt { apply(action, given) }
    reply[:truth] = value ? true : false
    reply[:changed] = (plain(given) rescue nil) if before && (Marshal.dump(given) rescue before) != before
    if @settings["pictures"]
      reply[:files] = take_files
      return reply.tap { reply[:files][".golfbed-returned"] = [value].pack("m0") } if value.is_a?(String)
    end
    begin
      reply.merge(value: plain(value))
    rescue StandardError, SystemStackError
      reply.merge(foreign: "#{value.class}: #{value.inspect[0, 500].scrub}")
    end
  end

  def required(action)
    action.arity < 0 ? ~action.arity : action.arity
  end

  def apply(action, given)
    return action.call(*given) unless required(action).between?(1, given.size - 1) && curried?(action, given)

    rest = given.dup
    action = action.call(*rest.shift([required(action), 1].max)) while action.is_a?(Proc) && !rest.empty?
    action
  end

  def curried?(action, given)
    @curried.fetch(action) do
      first = Marshal.load(Marshal.dump(given.first(required(action))))
      @curried[action] = attempt { action.call(*first) }.last.is_a?(Proc)
    end
  end

  # A value as JSON can carry it.
  def plain(value)
    case value
    when nil, true, false, Integer, Float then value
    when String, Symbol then value.to_s.dup.force_encoding("UTF-8").scrub
    when Rational then value.to_f
    when Hash then value.to_h { |key, item| [plain(key).to_s, plain(item)] }
    when Array then value.map { |item| plain(item) }
    else
      items = value.first(MOST_ITEMS + 1) if @settings["loose"] && value.is_a?(Enumerable)
      items && items.size <= MOST_ITEMS ? plain(items) : raise(TypeError)
    end
  end

  def take_files
    names = Dir.children(".").select { |name| File.lstat(name).file? && !name.start_with?(".golfbed-std") }
    names.to_h { |name| [name, [File.binread(name)].pack("m0")].tap { File.unlink(name) } }
  end
end

GolfbedHarness.new(ARGV.shift).serve
exit!(0)
